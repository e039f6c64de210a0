#!/usr/bin/env python3
"""Prints hexart's manual page. The arguments are the words that start hexart."""

import re
import subprocess
import sys

INTRODUCTION = r""".TH HEXART 1 "" "{version}"
.SH NAME
hexart \- run dex programs, APKs and jars
.SH SYNOPSIS
.B hexart
.I COMMAND
.RI [ ARGUMENTS ...]
.SH DESCRIPTION
hexart is a virtual machine in the manner of ART, on the system's OpenJDK 17 class library.
A program's first run is interpreted and JIT-compiled.
A daemon then compiles what the run's profile shows, so later runs start in compiled code.
It is not a sandbox: a program has all its user's rights.
.PP
Under the names
.B dalvikvm
and
.BR dex2oat ,
it takes ART's command lines.
.B hexart\-run
is
.BR "hexart run" .
"""

CONCLUSION = r""".SH ENVIRONMENT
.TP
.B HEXART_CACHE
The folder of profiles and images. The default is
.IR $XDG_CACHE_HOME/hexart .
.TP
.B HEXART_CACHE_LIMIT
Its largest size, 1g unless set.
.TP
.B HEXART_DAEMON
With
.BR off ,
a run starts no daemon.
.TP
.B HEXART_JDK
The class library, if it is not the system's.
.TP
.B NO_COLOR
Turns colour off on a terminal too.
.SH EXIT STATUS
That of
.B hexart run
is the program's. Otherwise it is 1 for a failure or an uncaught exception, and 2 for bad usage.
.SH SEE ALSO
The manual, in
.I share/doc/hexart
under the prefix of the installation.
"""


def hexart(*arguments: str) -> str:
    return subprocess.run([*sys.argv[1:], *arguments], check=True, stdout=subprocess.PIPE, text=True).stdout


def verbatim(text: str) -> str:
    escaped = text.replace("\\", r"\e").replace("-", r"\-").replace("'", r"\(aq").replace("`", r"\(ga")
    return ".nf\n" + "".join(rf"\&{line}" + "\n" for line in escaped.splitlines()) + ".fi\n"


def main() -> None:
    page = INTRODUCTION.format(version=hexart("--version").strip()) + ".SH COMMANDS\n"
    for command, summary in re.findall(r"^  (\w+)  +(.*)$", hexart("--help"), re.MULTILINE):
        page += f".SS {command}\n{summary}.\n.PP\n{verbatim(hexart(command, '--help'))}"
    print(page + CONCLUSION, end="")


if __name__ == "__main__":
    main()
