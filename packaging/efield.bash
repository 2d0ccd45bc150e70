# shellcheck shell=bash
# Completion for efield. Commands, options and their choices come from the program's own help.

_efield() {
  local program=$1 word=$2 previous=$3 command=() words='' commands other help
  commands=$("$program" --help 2>/dev/null | sed -n '/^subcommands:/I,$s/^  \([a-z]\+\) .*/\1/p')
  for other in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    if ((${#command[@]} == 0)) && grep -qxF -- "$other" <<<"$commands"; then command=("$other"); fi
  done
  help=$("$program" "${command[@]}" --help 2>/dev/null)

  # An option that takes a value has its type after its name, and then any choices in braces.
  local value=''
  [[ $previous =~ ^--?[a-z-]+$ ]] && value=$(grep -E -- "^ +(-[a-z], *)?$previous(, *--[a-z-]+)? [A-Z]" <<<"$help")
  if [[ $value ]]; then
    words=$(sed -n 's/.*{\(.*\)}.*/\1/p' <<<"$value" | tr , ' ')
  elif [[ $word == -* ]]; then
    words=$(grep -E '^ +-' <<<"$help" | grep -oE -- '--[a-z-]+')
  else
    words=$("$program" examples 2>/dev/null | cut -d ' ' -f 1)
    ((${#command[@]})) || words+=" $commands"
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
  if [[ $word != -* && (-z $value || $value =~ FILE|DIR) ]]; then
    compopt -o filenames 2>/dev/null
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$word")
  fi
}
complete -o default -F _efield efield
