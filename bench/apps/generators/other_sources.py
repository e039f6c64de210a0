"""Sources for the assembler, the Kotlin compiler and the parser generator."""

from .text import below, pick, scaled, words, write


def smali_block(owner: str, peer: str, n: int) -> list[str]:
    builder = "Ljava/lang/StringBuilder;"
    return pick([
        [f"const/16 v1, {below(9999)}", f"{pick(['add', 'mul', 'xor'])}-int/2addr v0, v1",
         f"if-lez v0, :skip{n}", f"shr-int/lit8 v0, v0, {1 + below(7)}", f":skip{n}"],
        [f"new-instance v2, {builder}", f'const-string v3, "{words(3)}"',
         f"invoke-direct {{v2, v3}}, {builder}-><init>(Ljava/lang/String;)V",
         f"invoke-virtual {{v2, v0}}, {builder}->append(I){builder}"],
        [f"iget v1, p0, {owner}->count{below(4)}:I", "add-int v1, v1, p1", f"iput v1, p0, {owner}->count{below(4)}:I"],
        [f":try{n}", f"new-instance v2, {peer}", f"invoke-direct {{v2}}, {peer}-><init>()V",
         f"invoke-virtual {{v2, v0}}, {peer}->step{below(6)}(I)I", "move-result v0", f":end{n}",
         f".catch Ljava/lang/RuntimeException; {{:try{n} .. :end{n}}} :failed"],
    ])


def smali(percent: int) -> None:
    names = [f"app/screen{i % 9}/{words(1).title()}{i}" for i in range(scaled(120, percent))]
    for name in names:
        lines = [f".class public L{name};", ".super Ljava/lang/Object;", '.source "Screen.java"',
                 *(f".field private count{i}:I" for i in range(4)),
                 ".method public constructor <init>()V", ".registers 1",
                 "invoke-direct {p0}, Ljava/lang/Object;-><init>()V", "return-void", ".end method"]
        for method in range(6 + below(6)):
            lines += [f".method public step{method}(I)I", ".locals 4", "move v0, p1"]
            for n in range(3 + below(8)):
                lines += [f".line {method * 20 + n}", *smali_block(f"L{name};", f"L{pick(names)};", n)]
            lines += ["return v0", ":failed", "const/4 v0, -1", "return v0", ".end method"]
        write(f"src/{name}.smali", lines)


def kotlin_statement(entry: str, event: str) -> str:
    a, b, text = 1 + below(500), 2 + below(9), words(1)
    return pick([
        f"total += entries.filter {{ it.weight > {a} }}.sumOf {{ it.name.length * {b} }}",
        f"total += entries.groupBy {{ it.weight % {b} }}.mapValues {{ (_, group) -> group.size }}[n] ?: {a}",
        f"for (i in n downTo 0 step {b}) total = if (i % 2 == 0) total + i else total xor {a}",
        f"total += when (event) {{ is {event}.Added -> event.entry.weight; is {event}.Removed -> -{a} }}",
        f'entries.firstOrNull {{ it.note != null }}?.let {{ entries += it.copy(name = "{text} $n ${{it.note}}") }}',
        f'total += try {{ "{text}$n".drop({b}).toInt() }} catch (e: NumberFormatException) {{ {a} }}',
        f'entries += {entry}("{text}", total * {b}).also {{ require(it.weight != {a}) {{ "bad $it" }} }}',
        f"total += buildString {{ repeat({b}) {{ append(label).append(it) }} }}.length",
    ])


def kotlinc(percent: int) -> None:
    for i in range(scaled(3, percent)):
        name = f"{words(1).title()}{i}"
        entry, event = f"{name}Entry", f"{name}Event"
        lines = ["package shop", f"data class {entry}(val name: String, val weight: Int, val note: String? = null)",
                 f"sealed interface {event} {{", f"  class Added(val entry: {entry}) : {event}",
                 f"  object Removed : {event}", "}", f"class {name}Service<T : Comparable<T>>(private val key: T) {{",
                 f"  private val entries = mutableListOf<{entry}>()",
                 f'  private val label by lazy {{ "{words(2)} $key" }}']
        for method in range(2 + below(2)):
            lines += [f"  fun step{method}(n: Int, event: {event} = {event}.Removed): Int {{", "    var total = 0",
                      *(f"    {kotlin_statement(entry, event)}" for _ in range(2 + below(3))), "    return total",
                      "  }"]
        write(f"src/{name}.kt", [*lines, "}"])


def grammar_element(rules: list[str], keywords: list[str]) -> str:
    rule, keyword = pick(rules), pick(keywords)
    return pick(["ID", "STRING", "expression", f"'{keyword}' {rule}", f"('{keyword}' expression)?",
                 f"'(' {rule} (',' {rule})* ')'", f"'{{' {rule}+ '}}'", f"('{keyword}' | '{pick(keywords)}' NUMBER)"])


def grammar(name: str, size: int) -> None:
    rules = [f"{words(1)}Clause{n}" for n in range(size)]
    keywords = words(120).split()
    operators = sorted("* / % + - << >> < > == != & ^ | && ||".split(), key=lambda _: below(1000))
    lines = [f"grammar {name};", f"unit : ({' | '.join(rules[:8])})* EOF ;"]
    for rule in rules:
        choices = [" ".join([f"'{pick(keywords)}'", *(grammar_element(rules, keywords) for _ in range(below(5)))])
                   for _ in range(1 + below(4))]
        lines.append(f"{rule} : {' | '.join(choices)} ;")
    write(f"{name}.g4", [
        *lines, "expression : ID '(' (arguments+=expression (',' arguments+=expression)*)? ')' # Call",
        *(f"  | left=expression operator=('{operators[n]}' | '{operators[n + 1]}') right=expression # Binary{n}"
          for n in range(0, 8 + below(8), 2)),
        "  | '(' expression ')' # Nested | (ID | NUMBER | STRING) # Atom ;",
        "ID : [\\p{Alpha}_] [\\p{Alnum}_]* ;", "NUMBER : [0-9]+ ('.' [0-9]+)? ;",
        "STRING : '\"' (~[\"\\\\] | '\\\\' .)* '\"' ;", "COMMENT : '/*' .*? '*/' -> channel(HIDDEN) ;",
        "SPACE : [ \\t\\r\\n]+ -> skip ;"])


def antlr(percent: int) -> None:
    # ANTLR's tables are limited to 65,535 states, so a larger input is more grammars.
    rules, most = scaled(400, percent), 400
    sizes = {f"Language{start // most}": min(most, rules - start) for start in range(0, rules, most)}
    for name, size in sizes.items():
        grammar(name, size)
