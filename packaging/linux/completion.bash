# Completion for Baton's programs. It reads their --help, so it knows every command and flag of the installed version.
_baton() {
    local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} command=("${COMP_WORDS[0]}") help each offers
    help=$("${command[@]}" --help 2>/dev/null)
    for each in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        if _baton_commands <<<"$help" | grep -qxF -- "$each"; then
            command+=("$each")
            help=$("${command[@]}" --help 2>/dev/null)
        fi
    done
    if [[ $previous =~ ^--[a-z-]+$ ]] && each=$(grep -E -- "^  $previous [^ ]" <<<"$help"); then
        offers=$(sed -n 's/.*{\(.*\)}.*/\1/p' <<<"$each" | tr , ' ')
    elif [[ $word == -* ]]; then
        offers=$(grep -oE -- '^  (-.,)?--[a-z-]+' <<<"$help" | grep -oE -- '--.*')
    else
        offers=$(_baton_commands <<<"$help")
    fi
    mapfile -t COMPREPLY < <(compgen -W "$offers" -- "$word")
}

_baton_commands() {
    sed -n '/^Subcommands:/,/^$/s/^  \([a-z][a-z]*\).*/\1/p'
}

complete -o default -F _baton baton batonctl baton-inspector
