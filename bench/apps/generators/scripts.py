"""Programs in three scripting languages. Each reads a table of sales and runs a random set of reports over it."""

from .text import SYLLABLES, below, date, pick, scaled, words, write


def sales(rows: int) -> None:
    cities = words(30).split()
    write("sales.csv", [f"{words(2)},{pick(cities)},{date()},{1 + below(9)},{below(12000)}" for _ in range(rows)])


def report_names(count: int) -> list[str]:
    return [f"{words(1)}{i}" for i in range(count)]


def groovy_report() -> str:
    cents, n, syllable = below(12000), 2 + below(7), pick(SYLLABLES)
    return pick([
        f"sales.findAll {{ it.cents > {cents} }}.groupBy {{ it.city }}"
        f".collectEntries {{ city, group -> [city, group*.total().sum()] }}.sort {{ -it.value }}.take({n})",
        f"sales.inject(0L) {{ sum, sale -> sale.quantity % {n} ? sum + sale.cents : sum - {cents} }}",
        f"sales.findAll {{ it.name =~ /{syllable}\\w* / }}.collect {{ \"${{it.name.capitalize()}}/$it.quantity\" }}"
        f".take({n}).join('; ')",
        f"sales.countBy {{ it.day[0..{pick([3, 6])}] }}.findAll {{ it.value % {n} == 0 }}",
        f"def sum = 0.0; for (sale in sales) {{ switch (sale.quantity) {{ case 1..{n}: sum += sale.cents * 1.0{n};"
        f" break; default: sum -= {cents} }} }}; sum",
        f"sales.toSorted {{ a, b -> a.cents % {cents + 1} <=> b.cents % {cents + 1} ?: a.name <=> b.name }}"
        f".take({n})*.name",
    ])


def groovy(percent: int) -> None:
    sales(scaled(15000, percent))
    names = report_names(30)
    write("reports.groovy", [
        "class Sale { String name, city, day; int quantity, cents; def total() { quantity * cents } }",
        *(f"def {name}(sales) {{ {groovy_report()} }}" for name in names),
        "def sales = new File('sales.csv').readLines()*.split(',').collect {",
        "  new Sale(name: it[0], city: it[1], day: it[2], quantity: it[3] as int, cents: it[4] as int)", "}",
        *(f'println "{name}: ${{{name}(sales)}}"' for name in names)])


def python_report() -> list[str]:
    cents, n, syllable = below(12000), 2 + below(7), pick(SYLLABLES)
    return pick([
        ["totals = collections.defaultdict(int)", "for sale in sales:", f"    if sale.cents > {cents}:",
         "        totals[sale.city] += sale.total",
         f"return sorted(totals.items(), key=lambda x: (-x[1], x[0]))[:{n}]"],
        [f"return sum(sale.cents if sale.quantity % {n} else -{cents} for sale in sales)"],
        [f"found = [sale for sale in sales if re.search(r'{syllable}\\w* ', sale.name)]",
         f"return '; '.join(['%s/%d' % (sale.name.title(), sale.quantity) for sale in found][:{n}])"],
        [f"return sorted(collections.Counter(sale.day[:{pick([4, 7])}] for sale in sales).items())[::{n}]"],
        ["missing, seen = 0, {}", "for sale in sales:", "    try:", f"        seen[sale.cents % {cents // 9 + 1}] += 1",
         "    except KeyError:", f"        seen[sale.cents % {cents // 9 + 1}] = 1", "        missing += 1",
         "return missing, max(seen.values())"],
        [f"return [sale.name for sale in heapq.nlargest({n}, sales, key=lambda x: (x.total % {cents + 1}, x.name))]"],
    ])


def jython(percent: int) -> None:
    sales(scaled(6000, percent))
    names = report_names(30)
    lines = ["import collections, heapq, re", "class Sale(object):",
             "    def __init__(self, name, city, day, quantity, cents):",
             "        self.name, self.city, self.day = name, city, day",
             "        self.quantity, self.cents = int(quantity), int(cents)",
             "    total = property(lambda self: self.quantity * self.cents)"]
    for name in names:
        lines += [f"def {name}(sales):", *(f"    {line}" for line in python_report())]
    write("reports.py", [*lines, "sales = [Sale(*line.split(',')) for line in open('sales.csv')]",
                         *(f"print '{name}:', {name}(sales)" for name in names)])


def beanshell_report() -> str:
    cents, n, syllable = below(12000), 2 + below(7), pick(SYLLABLES)
    return pick([
        f"totals = new TreeMap(); for (s : sales) if (s.cents > {cents})"
        " totals.put(s.city, s.total() + (totals.containsKey(s.city) ? totals.get(s.city) : 0)); return totals;",
        f"long sum = 0; for (s : sales) sum += s.quantity % {n} != 0 ? s.cents : -{cents}; return sum;",
        f'text = new StringBuilder(); for (s : sales) if (s.name.startsWith("{syllable}") && s.quantity == {n})'
        ' text.append(s.name.toUpperCase() + "/" + s.cents + "; "); return text;',
        "int[] months = new int[13]; for (int i = 0; i < sales.size(); i++)"
        f" months[Integer.parseInt(sales.get(i).day.substring(5, 7))] += {n}; return Arrays.toString(months);",
        f"best = sales.get(0); for (s : sales) if (s.total() % {cents + 1} > best.total() % {cents + 1}) best = s;"
        " return best.name;",
    ])


def beanshell(percent: int) -> None:
    sales(scaled(12000, percent))
    names = report_names(30)
    write("reports.bsh", [
        "sale(String[] cells) {", "  String name = cells[0], city = cells[1], day = cells[2];",
        "  int quantity = Integer.parseInt(cells[3]), cents = Integer.parseInt(cells[4]);",
        "  total() { return quantity * cents; }", "  return this;", "}",
        *(f"{name}(sales) {{ {beanshell_report()} }}" for name in names),
        "sales = new ArrayList();", 'in = new BufferedReader(new FileReader("sales.csv"));',
        'while ((line = in.readLine()) != null) sales.add(sale(line.split(",")));',
        *(f'System.out.println("{name}: " + {name}(sales));' for name in names)])
