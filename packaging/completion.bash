# Completes hexart's commands, actions and options from its own help, and otherwise file names.
# shellcheck shell=bash

_hexart() {
  local word=${COMP_WORDS[COMP_CWORD]} command=${COMP_WORDS[1]} choices=
  if ((COMP_CWORD == 1)) || [[ $command == help ]]; then
    choices=$("$1" --help | sed -n 's/^  \([a-z]\+\)  .*/\1/p')
  elif [[ $word == -* ]]; then
    # Capitals after an option's own letters stand for its value.
    choices=$("$1" "$command" --help 2>/dev/null | sed '/^Examples:/,/^$/d' |
      grep -oP '(?<=[ [])(--[a-z-]+|-[A-Za-z][a-z-]*(:[a-z]+)?)' | sort -u)
  elif ((COMP_CWORD == 2)) && [[ $command == cache || $command == profile ]]; then
    choices=$("$1" "$command" --help | sed -n "s/^  hexart $command \([a-z]\+\).*/\1/p" | sort -u)
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _hexart hexart
