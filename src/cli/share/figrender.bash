# shellcheck shell=bash

_figrender() {
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
    local commands="build check verify watch lint translate diff export init setup doctor"
    local word command='' choices
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        [[ -z $command && " $commands " == *" $word "* ]] && command=$word
    done

    case $previous:$current in
    --format:*) choices="human json github" ;;
    --theme:*) choices="light dark" ;;
    --to:*) [[ $command == export ]] && choices="png pdf" ;;
    -C:* | --out:*) return ;;
    *:-*)
        choices="-C --jobs --quiet --format --help --version "
        case ${command:-build} in
        build) choices+="--force --overwrite --prune" ;;
        check) choices+="--staged" ;;
        verify) choices+="--shard --since" ;;
        watch) choices+="--port --no-serve --edit" ;;
        lint) choices+="--strict --staged --since" ;;
        translate) choices+="--to --names --check --gather --fold --from" ;;
        diff) choices+="--out" ;;
        export) choices+="--to --out --beside --overwrite --scale --width --theme" ;;
        esac
        ;;
    *) [[ -z $command ]] && choices=$commands ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "${choices:-}" -- "$current")
}

complete -o default -F _figrender figrender
