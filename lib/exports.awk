# Writes a library's version script from its public headers: each CEL_API function goes in the node
# of its "@since". The output of nm for libceltree-render's objects may follow as "-"; what they use
# of the core goes in the node `private`, whose name makes the loader refuse a mismatched pair.

FILENAME != "-" { text = text " " $0 }
FILENAME == "-" && $NF ~ /^(cel|cocos)_/ { if ($(NF - 1) == "U") used[$NF]; else own[$NF] }

END {
    while (match(text, /@since[ *]+0\.[0-9]+[^@]*\*\/ CEL_API [^(;]*\(/)) {
        found = substr(text, RSTART, RLENGTH - 1)
        text = substr(text, RSTART + RLENGTH)
        match(found, /0\.[0-9]+/)
        minor = substr(found, RSTART + 2, RLENGTH - 2) + 0
        sub(/.*[ *]/, "", found)
        names[minor] = names[minor] "    " found ";\n"
        own[found]
        last = minor > last ? minor : last
    }
    printf "CELTREE_0.1 {\nglobal:\n%slocal:\n    *;\n};\n", names[1]
    for (minor = 2; minor <= last; minor++)
        printf "CELTREE_0.%d {\n%s} CELTREE_0.%d;\n", minor, names[minor], minor - 1
    if (private) {
        print private " {"
        for (name in used)
            if (!(name in own))
                print "    " name ";"
        print "};"
    }
}
