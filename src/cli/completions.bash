# This keeps to what bash 3.2 has, which is the one that macOS ships.
_lifegif() {
    local word=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD - 1]} words match
    # Newer versions split --theme=re into three words, and 3.2 leaves it as one.
    if [[ $word == = ]]; then
        word=
    elif [[ $option == = ]]; then
        option=${COMP_WORDS[COMP_CWORD - 2]}
    elif [[ $word == --*=* ]]; then
        option=${word%%=*}
        word=${word#*=}
    fi
    COMPREPLY=()
    if ! words=$(_lifegif_values "$option"); then
        if [[ $word == -* ]]; then
            words=$(_lifegif_options)
        else
            words=$(_lifegif_inputs)
            while IFS= read -r match; do COMPREPLY+=("$match"); done < <(compgen -f -- "$word")
        fi
    fi
    while IFS= read -r match; do COMPREPLY+=("$match"); done < <(compgen -W "$words" -- "$word")
}

complete -o default -o filenames -F _lifegif lifegif
