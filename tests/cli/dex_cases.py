"""What a user sees of `hexart dex`, and what Debian's dexdump and baksmali say to its output."""

import struct
import zipfile
from collections.abc import Mapping
from pathlib import Path

from harness.core import TESTS, Failure, collector
from harness.java import compile_programs

from cli.cases import BAD_USAGE, HELLO, LAUNCH_FAILED, Check, Shell, prints, refuses

CHECKS: list[Check] = []
case = collector(CHECKS)
PUBLIC_STATIC = 0x9
NATIVE = 0x100


def expect(actual: object, expected: object) -> None:
    if actual != expected:
        raise Failure(f"got {actual!r}, not {expected!r}")


class ClassFile:
    """For the classes that javac would refuse, or be slow to make."""

    def __init__(self, name: str, parent: str = "java/lang/Object") -> None:
        self.pool: dict[bytes, int] = {}
        self.header = struct.pack(">4H", 1, self.type(name), self.type(parent), 0)
        self.fields: list[bytes] = []
        self.methods: list[bytes] = []
        self.attributes: list[bytes] = []

    def constant(self, tag: int, *operands: int, text: bytes = b"") -> int:
        return self.pool.setdefault(struct.pack(f">B{len(operands)}H", tag, *operands) + text, len(self.pool) + 1)

    def text(self, text: str) -> int:
        return self.constant(1, len(text), text=text.encode())

    def type(self, name: str) -> int:
        return self.constant(7, self.text(name))

    def member(self, tag: int, owner: int, name: str, descriptor: str) -> int:
        return self.constant(tag, owner, self.constant(12, self.text(name), self.text(descriptor)))

    def attribute(self, name: str, body: bytes) -> bytes:
        return struct.pack(">HI", self.text(name), len(body)) + body

    def field(self, name: str) -> "ClassFile":
        self.fields.append(struct.pack(">4H", PUBLIC_STATIC, self.text(name), self.text("I"), 0))
        return self

    def method(self, name: str, descriptor: str, code: bytes = b"", flags: int = PUBLIC_STATIC) -> "ClassFile":
        head = struct.pack(">4H", flags if code else flags | NATIVE, self.text(name), self.text(descriptor), bool(code))
        body = struct.pack(">2HI", 2, 1, len(code)) + code + bytes(4)
        self.methods.append(head + self.attribute("Code", body) if code else head)
        return self

    def printing(self, text: str) -> "ClassFile":
        out = self.member(9, self.type("java/lang/System"), "out", "Ljava/io/PrintStream;")
        println = self.member(10, self.type("java/io/PrintStream"), "println", "(Ljava/lang/String;)V")
        code = struct.pack(">BHBHBHB", 0xB2, out, 0x13, self.constant(8, self.text(text)), 0xB6, println, 0xB1)
        return self.method("main", "([Ljava/lang/String;)V", code)

    def __bytes__(self) -> bytes:
        parts = (self.fields, self.methods, self.attributes)
        lists = (struct.pack(">H", len(items)) + b"".join(items) for items in parts)
        return struct.pack(">I3H", 0xCAFEBABE, 0, 55, len(self.pool) + 1) + b"".join([*self.pool, self.header, *lists])


def jar(shell: Shell, name: str, files: Mapping[str, str | ClassFile]) -> str:
    with zipfile.ZipFile(shell.scratch / name, "w", zipfile.ZIP_DEFLATED) as archive:
        for entry, content in files.items():
            archive.writestr(entry, content if isinstance(content, str) else bytes(content))
    return name


def convert(shell: Shell, *inputs: str | Path, output: str = "out.zip") -> Path:
    """dexdump runs Android's structural verifier."""
    prints(shell.hexart("dex", *inputs, "-o", output), "")
    shell.build.execute(["dexdump", "-c", output], cwd=shell.scratch).require_status(0)
    return shell.scratch / output


def contents(archive: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(archive) as opened:
        return {name: opened.read(name) for name in opened.namelist()}


def refuses_class(shell: Shell, klass: ClassFile, *subjects: str) -> None:
    (shell.scratch / "Odd.class").write_bytes(bytes(klass))
    refuses(shell.hexart("dex", "Odd.class", "-o", "odd.dex"), LAUNCH_FAILED, *subjects)
    expect([path.name for path in shell.scratch.glob("odd.dex*")], [])


@case
def takes_class_files_folders_and_jars(shell: Shell) -> None:
    folder = shell.scratch / "folder"
    folder.mkdir()
    (folder / "Inside.class").write_bytes(bytes(ClassFile("Inside").printing("inside")))
    packed = jar(shell, "in.jar", {"p/Packed.class": ClassFile("p/Packed").printing("packed")})
    output = convert(shell, shell.classes / "Second.class", folder, packed, output="out.dex")
    for main, text in (("Second", "second"), ("Inside", "inside"), ("p.Packed", "packed")):
        prints(shell.hexart("run", "-cp", output, main), text + "\n")


@case
def other_tools_read_the_output(shell: Shell) -> None:
    classes = shell.build.folder / "tests/programs"
    compile_programs(shell.build, [TESTS / "programs/DexConversion.java"], classes)
    output = convert(shell, *sorted(classes.glob("DexConversion*.class")), output="out.dex")
    prints(shell.build.execute(["baksmali", "disassemble", output, "-o", shell.scratch / "smali"]), "")
    smali = "".join(path.read_text() for path in (shell.scratch / "smali").iterdir())
    system = "Signature InnerClass MemberClasses EnclosingMethod EnclosingClass NestHost NestMembers Record Throws"
    wanted = [f"Ldalvik/annotation/{name};" for name in f"{system} PermittedSubclasses MethodParameters".split()]
    wanted += ['"numbers":[I', '"divisor"', ".line ", "SMALL:B = -0x2t", "declared-synchronized locked"]
    wanted += ["compareAndSet([Ljava/lang/Object;)Z", "invoke-direct {p0}, LDexConversion$Greeter;->name()"]
    expect([text for text in wanted if text not in smali], [])


@case
def same_input_gives_the_same_bytes(shell: Shell) -> None:
    expect(convert(shell, shell.classes).read_bytes(), convert(shell, shell.classes, output="again.apk").read_bytes())


@case
def keeps_resources_as_a_class_path_would(shell: Shell) -> None:
    service = "META-INF/services/Service"
    first: dict[str, str | ClassFile] = {"A.class": ClassFile("A").printing("first"), "text": "one", service: "A"}
    first |= {"META-INF/MANIFEST.MF": "Main-Class: A\n", "META-INF/KEY.SF": "", "module-info.class": "unread"}
    second: dict[str, str | ClassFile] = {"A.class": ClassFile("A").printing("second"), "text": "two", service: "B"}
    second |= {"data/Sample.class": ClassFile("Sample")}
    output = convert(shell, jar(shell, "first.jar", first), jar(shell, "second.jar", second), output="out.jar")
    files = contents(output)
    expect(list(files), ["META-INF/MANIFEST.MF", "classes.dex", service, "data/Sample.class", "text"])
    expect((files["text"], files[service]), (b"one", b"A\nB"))
    prints(shell.hexart("run", "-jar", output), "first\n")

    outcome = shell.hexart("dex", "first.jar", "-o", "out.dex")
    outcome.require(outcome.status == 0 and "left out" in outcome.stderr, "it should say that resources are left out")


@case
def takes_the_release_that_would_run(shell: Shell) -> None:
    files: dict[str, str | ClassFile] = {"META-INF/MANIFEST.MF": "Multi-Release: true\n"}
    for release in ("", "META-INF/versions/9/", "META-INF/versions/17/", "META-INF/versions/21/"):
        files |= {f"{release}A.class": ClassFile("A").printing(release), f"{release}text": release}
    output = convert(shell, jar(shell, "in.jar", files))
    prints(shell.hexart("run", "-cp", output, "A"), "META-INF/versions/17/\n")
    expect(list(contents(output)), ["META-INF/MANIFEST.MF", "classes.dex", "text"])
    expect(contents(output)["text"], b"META-INF/versions/17/")


@case
def splits_what_one_dex_file_cannot_hold(shell: Shell) -> None:
    """The first file also has more strings than a short index can name."""
    classes = {name: ClassFile(name).printing(f"text of {name}") for name in ("Fields", "Methods", "More")}
    for number in range(40000):
        classes["Fields"].field(f"f{number}")
        classes["Methods"].method(f"m{number}", "()V")
        classes["More"].field(f"f{number}")
    source = jar(shell, "in.jar", {f"{name}.class": klass for name, klass in classes.items()})
    output = convert(shell, source)
    expect(list(contents(output)), ["classes.dex", "classes2.dex"])
    for name in ("Fields", "More"):
        prints(shell.hexart("run", "-cp", output, name), f"text of {name}\n")
    refuses(shell.hexart("dex", source, "-o", "out.dex"), LAUNCH_FAILED, "2 dex files", ".zip")


@case
def converts_a_method_with_hundreds_of_locals(shell: Shell) -> None:
    source = shell.scratch / "Crowd.java"
    declarations = "".join(f"long v{n} = args.length + {n};" for n in range(150))
    source.write_text(f"""public class Crowd {{ public static synchronized void main(String[] args) {{ {declarations}
        Object object = args; long[] longs = new long[2]; int one = 1;
        synchronized (object) {{ longs[one] = v148 * v149; }}
        if (object != null && one != 0) System.out.println(longs[one] + ((String[]) object).length + v140); }} }}""")
    compile_programs(shell.build, [source], shell.scratch / "classes")
    output = convert(shell, "classes")
    for option in ("-Xint", "-Xjitthreshold:0"):
        prints(shell.hexart("run", option, "-cp", output, "Crowd"), f"{148 * 149 + 140}\n")


@case
def says_what_dex_cannot_say(shell: Shell) -> None:
    refuses_class(shell, ClassFile("Odd").field("a+b"), "Odd.class", "class Odd", "field a+b", "U+002B")
    refuses_class(shell, ClassFile("Odd").method("run", "()V", b"\x57\xb1"), "class Odd", "run()V", "underflow")
    refuses_class(shell, ClassFile("Odd", parent="Odd"), "class Odd", "its own supertype")

    klass = ClassFile("Odd")
    itself = klass.member(10, klass.type("Odd"), "run", "()V")
    klass.method("run", "()V", struct.pack(">BBHB", 0x2A, 0xB7, itself, 0xB1), flags=1)
    refuses_class(shell, klass, "class Odd", "non-virtual call")

    klass = ClassFile("Odd")
    bootstrap = klass.constant(15, text=struct.pack(">BH", 6, klass.member(10, klass.type("Odd"), "make", "()I")))
    klass.attributes.append(klass.attribute("BootstrapMethods", struct.pack(">3H", 1, bootstrap, 0)))
    klass.method("run", "()I", struct.pack(">BHB", 0x13, klass.member(17, 0, "answer", "I"), 0xAC))
    refuses_class(shell, klass, "class Odd", "run()I", "dynamic constant", "answer")


@case
def never_harms_a_file(shell: Shell) -> None:
    source = shell.jar("in.jar", "Second")
    before = (shell.scratch / source).read_bytes()
    (shell.scratch / "link.jar").symlink_to(source)
    refuses(shell.hexart("dex", "link.jar", "-o", source), LAUNCH_FAILED, "would replace", "link.jar")
    bad = jar(shell, "bad.jar", {"A.class": "junk"})
    refuses(shell.hexart("dex", bad, "-o", source), LAUNCH_FAILED, "bad.jar!A.class")
    expect((shell.scratch / source).read_bytes(), before)

    (shell.scratch / "folder").mkdir()
    (shell.scratch / "folder/A.class").write_bytes(bytes(ClassFile("A")))
    for _ in range(2):
        expect(list(contents(convert(shell, "folder", output="folder/out.zip"))), ["classes.dex"])


@case
def refuses_bad_requests(shell: Shell) -> None:
    second = shell.classes / "Second.class"
    refuses(shell.hexart("dex", second), BAD_USAGE, "output")
    refuses(shell.hexart("dex", "-o", "out.dex"), BAD_USAGE, "inputs")
    refuses(shell.hexart("dex", second, "-o", "out.txt"), BAD_USAGE, "out.txt")
    refuses(shell.hexart("dex", "absent.jar", "-o", "out.dex"), LAUNCH_FAILED, "absent.jar")
    refuses(shell.hexart("dex", second, "-o", "absent/out.dex"), LAUNCH_FAILED, "absent/out.dex")
    refuses(shell.hexart("dex", HELLO, "-o", "out.dex"), LAUNCH_FAILED, HELLO.name, "already")
    refuses(shell.hexart("dex", jar(shell, "empty.jar", {"text": ""}), "-o", "out.dex"), LAUNCH_FAILED, "no classes")
