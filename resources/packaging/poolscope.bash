# Bash completion for poolscope. The commands, options and choices come from the program's own --help.

_poolscope_complete() {
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
    # Bash splits --option=value into three words.
    if [[ $current == = ]]; then
        current=
    elif [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi

    local program=${1/#\~\//$HOME/} help commands
    help=$("$program" --help 2>/dev/null) || return
    commands=$(sed -nE 's/^  ([a-z]+) .*/\1/p' <<<"$help")
    if ((COMP_CWORD > 1)) && grep -qxFe "${COMP_WORDS[1]}" <<<"$commands"; then
        help=$("$program" "${COMP_WORDS[1]}" --help)
    fi

    local value_name words=
    value_name=$(awk -v option="$previous" '/^  --[^ ]+ [^ ]/ && $1 == option { print $2 }' <<<"$help")
    if [[ $value_name == *'|'* ]]; then
        words=${value_name//|/ }
        words=${words//:N/:}
        words=${words/FILE/}
    elif [[ -z $value_name && $current == -* ]]; then
        words=$(awk '/^  --/ { print $1 }' <<<"$help")
    elif ((COMP_CWORD == 1)); then
        words=$commands
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")

    # A count follows the colon of closed: and burst:.
    [[ ${COMPREPLY[*]} == *: ]] && compopt -o nospace
    [[ -z $value_name || $value_name == *FILE ]] && compopt -o default
    return 0
}

complete -F _poolscope_complete poolscope
