"""Java projects, for the compilers and the style checker."""

from pathlib import Path

from .text import below, pick, scaled, words, write


def java_expression(depth: int) -> str:
    if depth == 0:
        return pick(["n", "items.size()", "name.length()", str(1 + below(500))])
    a, b = java_expression(depth - 1), java_expression(below(depth))
    return pick([f"({a} + {b})", f"({a} * {b})", f"({a} ^ {b})", f"Math.max({a}, {b})", f"(n > {a} ? {b} : n)"])


def java_statement(peer: str) -> str:
    a, b, text = java_expression(2), java_expression(1), words(1)
    return pick([
        f"for (int i = 0; i < n; i++) {{ if (i % 3 == 0) total += {a}; else total -= {b}; }}",
        f"for (Map.Entry<String, List<T>> e : index.entrySet()) total += e.getValue().size() * {a};",
        f"total += items.stream().filter(x -> x.hashCode() > {a})"
        ".map(Object::toString).mapToInt(String::length).sum();",
        f'index.computeIfAbsent("{text}" + {b}, k -> new ArrayList<>()).addAll(items);',
        f"total += switch (State.values()[n % 3]) {{ case NEW -> {a}; case OPEN -> {b}; default -> 0; }};",
        f'try (StringReader in = new StringReader(name)) {{ total += in.read() + {a}; }} '
        f'catch (IOException e) {{ throw new IllegalStateException("{text} " + n, e); }}',
        f"items.sort(new Comparator<T>() {{ public int compare(T x, T y) {{ return x.compareTo(y) * {b}; }} }});",
        f'total += new {peer}<String>("{text}").step0({a});',
        f'{{ Object o = new Slot<>(name, {b}); if (o instanceof Slot<?> s && s.weight() > 9) total += s.weight(); }}',
    ])


def java_project(classes: int) -> None:
    names = [f"{words(1).title()}Service{i}" for i in range(classes)]
    for i, name in enumerate(names):
        lines = [f"package shop.part{i % 5};", "import java.io.*;", "import java.util.*;",
                 f"/** {words(30)} */", f"public class {name}<T extends Comparable<T>> implements Iterable<T> {{",
                 "  enum State { NEW, OPEN, DONE }", "  record Slot<V>(V value, int weight) {}",
                 "  private final List<T> items = new ArrayList<>();",
                 "  private final Map<String, List<T>> index = new TreeMap<>();", "  private final String name;",
                 f"  public {name}(String name) {{ this.name = name; }}",
                 "  @Override public Iterator<T> iterator() { return items.iterator(); }"]
        for method in range(4 + below(5)):
            peer = below(len(names))
            lines += [f"  public int step{method}(int n) {{", "    int total = 0;",
                      *(f"    {java_statement(f'shop.part{peer % 5}.{names[peer]}')}" for _ in range(2 + below(5))),
                      "    return total;", "  }"]
        write(f"src/shop/part{i % 5}/{name}.java", [*lines, "}"])
    write("sources.txt", sorted(str(path) for path in Path("src").rglob("*.java")))


def ecj(percent: int) -> None:
    java_project(scaled(50, percent))


def javac(percent: int) -> None:
    java_project(scaled(40, percent))


def checkstyle(percent: int) -> None:
    java_project(scaled(20, percent))
