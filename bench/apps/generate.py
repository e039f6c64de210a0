#!/usr/bin/env python3
"""Writes an application's input into the current folder."""

import argparse

from generators import databases, documents, java_sources, other_sources, scripts
from generators.text import RANDOM

SEEDS = {"train": 1, "measure": 2}
GENERATORS = {generator.__name__: generator for generator in (
    databases.derby, databases.h2, databases.lucene,
    documents.clojure, documents.freemarker, documents.jackson, documents.rhino, documents.saxon, documents.xalan,
    java_sources.checkstyle, java_sources.ecj, java_sources.javac,
    other_sources.antlr, other_sources.kotlinc, other_sources.smali,
    scripts.beanshell, scripts.groovy, scripts.jython,
)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("case", choices=GENERATORS)
    parser.add_argument("input", choices=SEEDS)
    parser.add_argument("percent", type=int, nargs="?", default=100, help="of the usual size (default: 100)")
    options = parser.parse_args()
    if options.percent < 1:
        parser.error("the percentage must be at least 1")
    RANDOM.seed(SEEDS[options.input])
    GENERATORS[options.case](options.percent)


if __name__ == "__main__":
    main()
