"""Writes random programs as Java source, so that they come through javac and the translator, and run on HotSpot."""

from collections.abc import Callable
from functools import partial
from random import Random

HUGE_SEED = 0

ARRAYS = {
    "ints": "int",
    "others": "int",
    "bytes": "byte",
    "shorts": "short",
    "chars": "char",
    "longs": "long",
    "floats": "float",
    "doubles": "double",
}
INT_ARRAYS = ("ints", "others", "bytes", "shorts", "chars")
CONSTANTS = (0, 1, -1, 2, 3, 4, 5, 7, 8, 10, 16, 24, 31, 32, 63, 100, 255, -7, -16, 65535, 2**31 - 1, -(2**31))
RELATIONS = ("<", "<=", ">", ">=", "==", "!=")


class MethodWriter:
    """Writes one method. Every loop is bounded, and most accesses succeed for gentle arguments."""

    def __init__(self, random: Random) -> None:
        self.random = random
        self.counters: list[str] = []
        self.boxes = ["p", "shared"]
        self.names = 0

    def pick(self, *choices: object) -> str:
        return str(self.random.choice(choices))

    def either(self, *makers: Callable[[], str]) -> str:
        return self.random.choice(makers)()

    def fresh(self, prefix: str) -> str:
        self.names += 1
        return f"{prefix}{self.names}"

    def index(self, array: str) -> str:
        if self.counters and self.random.random() < 0.7:
            i = self.pick(*self.counters)
            return self.pick(i, i, i, f"{i} + 1", f"{i} + 5", f"{i} + (b & 7)", f"{i} / 2", f"{array}.length - 1 - {i}")
        value = self.integer(1)
        return self.pick(
            f"{value} & 63", f"({value} >>> 1) % {array}.length", f"{value} & {array}.length - 1", "n", "0", "2"
        )

    def element(self, *arrays: str) -> str:
        array = self.pick(*arrays)
        return f"{array}[{self.index(array)}]"

    def misaligned(self, kind: str, value: str = "") -> str:
        """Reads `bytes` at any offset, or writes the value there."""
        method, offset = f"{'put' if value else 'get'}{kind}", f"({self.integer(0)} & 31)"
        last = f", ({kind.lower()}) {value}" if value else ""
        return self.pick(
            f"view.{method}({offset}{last})",
            f"UNSAFE.{method}(bytes, BYTES + {offset}{last})",
            f"UNSAFE.{method}(bytes, BYTES + {self.pick(1, 2, 4, 7)}{last})",
        )

    def field(self) -> str:
        return f"{self.pick(*self.boxes)}.{self.pick('a', 'b', 'small')}"

    def integer(self, depth: int) -> str:
        if depth <= 0 or self.random.random() < 0.2:
            return self.pick("a", "b", "c", "n", "count", f"({self.pick(*CONSTANTS)})", *self.counters)
        sub = partial(self.integer, depth - 1)
        return self.either(
            lambda: f"({sub()} {self.pick('+', '-', '*', '&', '|', '^', '<<', '>>', '>>>')} {sub()})",
            lambda: f"({sub()} {self.pick('+', '-', '*', '&', '<<', '>>', '>>>')} {self.pick(*CONSTANTS)})",
            lambda: f"({sub()} {self.pick('/', '%')} {self.pick('b', *CONSTANTS[1:])})",
            lambda: f"({self.pick('-', '~', '(byte)', '(short)', '(char)')} {sub()})",
            lambda: f"Math.{self.pick('min', 'max')}({sub()}, {sub()})",
            lambda: f"{self.pick('Math.abs', 'Integer.bitCount', 'Integer.valueOf')}({sub()}) * 1",
            lambda: f"({self.condition(depth - 1)} ? {sub()} : {sub()})",
            lambda: f"(int) {self.wide(depth - 1)}",
            lambda: f"(int) {self.real(depth - 1)}",
            lambda: self.element(*INT_ARRAYS),
            lambda: self.misaligned(self.pick("Short", "Char", "Int")),
            lambda: self.pick(self.field(), f"{self.pick(*self.boxes)}.weight()"),
        ).join("()")

    def wide(self, depth: int) -> str:
        if depth <= 0:
            return self.pick("x", "(long) a", f"({self.pick(*CONSTANTS)}L)", "0xffffffffL", "Long.MIN_VALUE")
        sub = partial(self.wide, depth - 1)
        return self.either(
            lambda: f"({sub()} {self.pick('+', '-', '*', '&', '|', '^', '<<', '>>', '>>>')} {sub()})",
            lambda: f"({sub()} {self.pick('/', '%')} {self.pick(*CONSTANTS[1:], 6007, 10**18 + 9)}L)",
            lambda: f"(long) {self.integer(depth - 1)}",
            lambda: self.either(lambda: f"(long) {self.real(depth - 1)}", lambda: self.misaligned("Long")),
            lambda: self.pick(self.element("longs"), f"{self.pick(*self.boxes)}.wide"),
        )

    def real(self, depth: int) -> str:
        if depth <= 0:
            return self.pick("d", "(double) a", "(float) x", "-1e30", "0.0", "2.0", "0.25", "Double.NaN")
        sub = partial(self.real, depth - 1)
        return self.either(
            lambda: f"({sub()} {self.pick('+', '-', '*', '/')} {sub()})",
            lambda: self.pick(self.element("doubles", "floats"), self.misaligned(self.pick("Float", "Double"))),
        )

    def condition(self, depth: int) -> str:
        relation = self.pick(*RELATIONS)
        box = self.pick(*self.boxes)
        if depth <= 0:
            return f"({self.integer(0)} {relation} {self.integer(0)})"
        sub = partial(self.condition, depth - 1)
        return self.either(
            lambda: f"({self.integer(depth)} {relation} {self.integer(depth - 1)})",
            lambda: f"({self.integer(0)} + {self.pick(*CONSTANTS)} {relation} {self.integer(0)})",
            lambda: f"({self.wide(depth - 1)} {relation} {self.wide(depth - 1)})",
            lambda: f"!({self.real(depth - 1)} {relation} {self.real(depth - 1)})",
            lambda: f"({sub()} {self.pick('&&', '||')} {sub()})",
            lambda: self.pick(f"({box} != null)", f"({box} instanceof HeavyBox)", f"({box} == {self.boxes[-1]})"),
            lambda: self.pick(f"{box}.holds({self.integer(0)})", f"({box}.find({self.integer(0)}) == null)"),
        )

    def block(self, depth: int) -> str:
        boxes = len(self.boxes)
        statements = [self.statement(depth) for _ in range(self.random.randint(1, 3))]
        del self.boxes[boxes:]
        return "{\n" + "\n".join(statements) + "\n}"

    def statement(self, depth: int) -> str:
        if depth <= 0 or self.random.random() < 0.35:
            return self.simple_statement()
        sub = partial(self.block, depth - 1)
        return self.either(
            lambda: f"if ({self.condition(2)}) {sub()}",
            lambda: f"if ({self.condition(1)}) {sub()} else {sub()}",
            lambda: self.loop(depth),
            lambda: self.loop(depth),
            self.element_wise_loop,
            lambda: self.replaced_object(depth),
            lambda: f"try {sub()} catch (RuntimeException {self.fresh('e')}) {sub()}",
            lambda: f"synchronized ({self.boxes[-1]}) {sub()}",
            lambda: f"switch ({self.integer(1)} & 3) {{ case 0: {sub()} case 2: {sub()} break; default: c++; }}",
        )

    def simple_statement(self) -> str:
        array = self.pick(*ARRAYS)
        return self.either(
            lambda: self.misaligned(self.pick("Short", "Int", "Long", "Float", "Double"), self.wide(1)) + ";",
            lambda: f"{self.pick('a', 'b', 'c', 'c', 'count')} {self.pick('=', '+=', '^=')} {self.integer(3)};",
            lambda: f"x {self.pick('=', '+=')} {self.wide(2)};",
            lambda: f"d += {self.real(2)};",
            lambda: f"{self.element(array)} {self.pick('=', '+=')} ({ARRAYS[array]}) {self.integer(2)};",
            lambda: f"{self.field()} {self.pick('+=', '^=')} {self.integer(2)};",
            self.allocation,
            self.small_array,
            lambda: f"{self.pick('p', f'{self.boxes[-1]}.next')} = {self.pick(*self.boxes)};",
            lambda: f"if ({self.condition(1)}) {self.pick('break', 'continue') if self.counters else 'return c'};",
        )

    def allocation(self) -> str:
        box = self.fresh("o")
        make = f"new {self.pick('Box', 'HeavyBox')}({self.integer(1)}, {self.integer(1)})"
        value = self.pick(make, make, f"{self.condition(0)} ? {make} : {self.pick(make, *self.boxes)}")
        self.boxes.append(box)
        return f"Box {box} = {value};"

    def replaced_object(self, depth: int) -> str:
        """An object that a loop keeps replacing, or that seldom escapes."""
        box, twin, i = self.fresh("o"), self.fresh("o"), self.fresh("i")
        make = f"new Box({self.integer(1)}, {self.integer(0)})"
        start = self.pick(make, make, "shared", f"{self.condition(0)} ? {make} : new Box(b, 1)")
        after = f"new Box({box}.b + {self.integer(1)}, {self.pick(box, twin)}.a)"
        rarely = f"if (({self.pick('a', 'b', i)} & 7) == 3)"
        steps = [
            self.pick(f"{box} = {after};", f"if ({self.condition(0)}) {box} = {after};", f"{box}.a += ints[{i}];"),
            self.pick(f"{twin} = {box};", f"{twin} = {after};", f"{twin}.b++;", f"c += {twin} == {box} ? 1 : 2;", ""),
            self.pick(f"{rarely} shared = {box};", f"{rarely} {{ c += ints[n]; p.next = {twin}; }}", "", ""),
            self.pick(f"{rarely} {box}.next = {twin};", "shared.a++;", self.block(depth - 2), ""),
        ]
        self.random.shuffle(steps)
        body = " ".join(steps)
        loop = self.pick(f"for (int {i} = 0; {i} < n; {i}++) {{ {body} }}", f"int {i} = b & 7; {body}")
        end = self.pick(f"shared = {box};", f"c += {box}.weight() + {twin}.b;", f"c += shared == {box} ? 1 : {box}.a;")
        return f"{{ Box {box} = {start}, {twin} = new Box(a, c); {loop} {end} }}"

    def small_array(self) -> str:
        array = self.fresh("t")
        first, second = self.integer(1), self.integer(1)
        return f"int[] {array} = {{{first}, {second}}}; {self.block(0)} c += {array}[{self.pick(0, 1, 'a & 1')}];"

    def loop(self, depth: int) -> str:
        i = self.fresh("i")
        limit = self.pick("n", "n", "ints.length", "ints.length - 5", "(a & 31)", "3", "4")
        if len(self.counters) > 1:
            limit = self.pick("(n & 3)", "2")
        step = self.pick(1, 1, 1, 2, 3)
        head = self.pick(
            f"int {i} = {self.pick(0, 0, 1, 'b & 7', 'b % 4')}; {i} {self.pick('<', '<', '<=')} {limit}; {i} += {step}",
            f"int {i} = 0; {i} < {limit}; {i}++",
            f"int {i} = {limit} - 1; {i} {self.pick('>=', '>')} 0; {i} -= {step}",
            f"int {i} = {limit}; --{i} >= 0;",
            f"int {i} = 0; {i} + 2 < {limit}; {i} += {step}",
            f"int {i} = a, {i}_fuel = 0; {i} <= a + 3 && {i}_fuel < 9; {i} += {step}, {i}_fuel++",
        )
        self.counters.append(i)
        body = self.block(depth - 1)
        self.counters.pop()
        return f"for ({head}) {body}"

    def lanes(self, arrays: list[str], i: str, depth: int) -> str:
        is_real = ARRAYS[arrays[0]] in ("float", "double")
        if depth == 0:
            element = f"{self.pick(*arrays)}[{i}{self.pick('', '', '', ' + 1', ' + 9', ' + (b & 7)')}]"
            masked = element if is_real else f"({element} & {self.pick(255, 65535)})"
            return self.pick(element, element, element, masked, f"(({ARRAYS[arrays[0]]}) a)", "3", self.pick("3", i))
        sub = partial(self.lanes, arrays, i, depth - 1)
        operators = ("+", "-", "*", "/") if is_real else ("+", "-", "*", "&", "|", "^")
        return self.either(
            lambda: f"({sub()} {self.pick(*operators)} {sub()})",
            lambda: f"(-{sub()})" if is_real else f"({sub()} {self.pick('<<', '>>', '>>>')} {self.pick(1, 7, 9, 17)})",
            lambda: self.pick(f"Math.abs({sub()})", f"Math.{self.pick('min', 'max')}({sub()}, {sub()})"),
            lambda: f"Math.{self.pick('floor', 'ceil', 'rint')}({sub()})" if is_real else self.shifted(sub()),
            lambda: f"({sub()} {self.pick(*RELATIONS)} {sub()} ? {self.pick('1', 'b')} : {self.pick('0', 'n')})",
        )

    def shifted(self, value: str) -> str:
        distance = self.pick("a", "b", 5)
        rotation = f"rotate{self.pick('Left', 'Right')}"
        return self.pick(
            f"({value} {self.pick('<<', '>>', '>>>')} {distance})",
            f"Integer.{rotation}((int) {value}, {distance})",
            f"Long.{rotation}({value}, {distance})",
        )

    def element_wise_loop(self) -> str:
        i = self.fresh("i")
        kind = self.pick(*ARRAYS.values())
        arrays = [array for array, element in ARRAYS.items() if element == kind]
        is_real = kind in ("float", "double")
        if not is_real and self.random.random() < 0.4:
            arrays.append(self.pick(*INT_ARRAYS, "longs"))
        body = []
        for _ in range(self.random.randint(1, 2)):
            value = self.lanes(arrays, i, self.random.randint(0, 2))
            total, target = self.pick("c", "x"), self.pick(*arrays)
            if not is_real and self.random.random() < 0.4:
                sums = f"{total} {self.pick(*'+-^|&')}= {value};"
                body.append(self.pick(sums, sums, f"x = Math.max(x, {value});", f"if ({value} > 5) {total}++;"))
            else:
                body.append(f"{target}[{i}{self.pick('', '', ' + 1', ' + 4')}] = ({ARRAYS[target]}) {value};")
        if self.random.random() < 0.25:
            body[0] = f"if ({self.pick('(a & 1) == 0', 'p != null && p.a > 2', 'p instanceof HeavyBox')}) {body[0]}"
        start, limit = self.pick(0, "(b & 3)"), self.pick("n", f"{arrays[0]}.length - 10")
        head = self.pick(
            f"int {i} = {start}; {i} < {limit}; {i}++",
            f"int {i} = {start}; {i} {self.pick('<=', '+ 1 <', '- 1 <')} {limit}; {i}++",
            f"int {i} = {limit}; {i} {self.pick('>=', '>', '+ 1 >', '- 1 >')} {start}; {i}--",
        )
        return f"for ({head}) {{ {' '.join(body)} }}"

    def method_body(self) -> str:
        body = "\n".join(self.statement(3) for _ in range(4))
        return (
            f"int c = 0;\n{body}\n"
            f"return ((a * 31L + b) * 31 + c) * 31 + x + Double.hashCode(d) + {self.boxes[-1]}.weight();"
        )


def huge_body() -> str:
    """Its loop and its exits are beyond the reach of MIPS's branches, and of ARM64's tests of a bit."""
    steps = "".join(f"if ((a ^ c) % {k + 2} == 0) c += (p = new Box(c, b / (n | 1))).weight();\n" for k in range(1300))
    loop = f"for (int i = 0; i < 3; i++) {{\nif ((b & 8 << i) != 0) continue;\n{steps}}}"
    return f"int c = 0;\n{loop}\nreturn c + x + p.weight();"


def program_text(seed: int) -> str:
    body = huge_body() if seed == HUGE_SEED else MethodWriter(Random(seed)).method_body()
    head = "long run(int a, int b, long x, double d, Box p, int n)"
    return f"public class P{seed} extends RandomProgram {{\n{head} {{\n{body}\n}}\n}}\n"
