# Bash completion for celtree. Verbs and options come from --help, so it cannot fall behind.

_celtree() {
    local command=${COMP_WORDS[0]} word=${COMP_WORDS[COMP_CWORD]} choices

    if ((COMP_CWORD == 1)); then
        choices=$("$command" --help | sed -n 's/^  \([a-z]*\) .*/\1/p')
    elif [[ $word == -* ]]; then
        choices=$("$command" "${COMP_WORDS[1]}" --help 2>/dev/null |
            sed -n 's/^  \(-o, \)\{0,1\}\(--[a-z-]*\).*/\2/p')
    else
        case ${COMP_WORDS[COMP_CWORD - 1]} in
        --compression) choices='fast small' ;;
        --format)
            choices=$("$command" pack --help | sed -n 's/^  --format NAME *//p' | sed 's/,//g; s/ or / /')
            ;;
        *) return ;;
        esac
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _celtree celtree
