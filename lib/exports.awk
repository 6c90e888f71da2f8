# Writes a library's version script from its public headers: each CEL_API function goes in the node
# of its "@since". The output of nm for libceltree-render's objects may follow as "-"; what they use
# of the core goes in the node `private`, whose name makes the loader refuse a mismatched pair.

FILENAME != "-" { text = text " " $0 }
FILENAME == "-" && $NF ~ /^(cel|cocos)_/ { if ($(NF - 1) == "U") used[$NF]; else own[$NF] }

END {
    while (match(text, /@since[ *]+[0-9]+\.[0-9]+[^@]*\*\/ CEL_API [^(;]*\(/)) {
        found = substr(text, RSTART, RLENGTH - 1)
        text = substr(text, RSTART + RLENGTH)
        match(found, /[0-9]+\.[0-9]+/)
        split(substr(found, RSTART, RLENGTH), parts, ".")
        sub(/.*[ *]/, "", found)
        names[parts[1] + 0, parts[2] + 0] = names[parts[1] + 0, parts[2] + 0] "    " found ";\n"
        own[found]
        if (parts[1] + 0 > last_major) last_major = parts[1] + 0
        if (parts[2] + 0 > last_minor) last_minor = parts[2] + 0
    }
    previous = "CELTREE_0.1"
    printf "%s {\nglobal:\n%slocal:\n    *;\n};\n", previous, names[0, 1]
    delete names[0, 1]
    for (major = 0; major <= last_major; major++)
        for (minor = 0; minor <= last_minor; minor++)
            if ((major, minor) in names) {
                node = "CELTREE_" major "." minor
                printf "%s {\n%s} %s;\n", node, names[major, minor], previous
                previous = node
            }
    if (private) {
        print private " {"
        for (name in used)
            if (!(name in own))
                print "    " name ";"
        print "};"
    }
}
