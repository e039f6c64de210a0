"""-Xcheck:jni names the function, the native method and the cause of each mistake in Misuse.c."""

import resource
import signal

from cli.cases import Check, Shell, complains, prints
from debugging.programs import compiled
from harness.core import Outcome

NATIVE_METHOD = "Misuse.commit(Ljava/lang/String;LMisuse;[I)Ljava/lang/String;"
STALE = "argument 2 is a local reference that was deleted, or whose frame has ended"

ON_OTHER_THREADS = {
    "unattached": ("FindClass", "the thread is not attached to the VM"),
    "foreign-env": ("FindClass", "the JNIEnv is another thread's"),
    "foreign-local": ("GetObjectClass", "argument 2 is no reference, or is local to another thread"),
}
ON_RETURN = {
    "critical-return": "it returns inside a critical region",
    "result": "its result is of type Misuse, not java.lang.String",
}
IN_CALLS = {
    "pending": ("GetArrayLength", "a java.lang.NoClassDefFoundError is pending"),
    "critical": ("NewStringUTF", "the thread is in a critical region"),
    "deleted-local": ("GetObjectClass", STALE),
    "deleted-global": ("GetObjectClass", "argument 2 is a global reference that was deleted"),
    "stale-local": ("GetObjectClass", STALE),
    "stale-argument": ("GetObjectClass", STALE),
    "popped": ("MonitorEnter", STALE),
    "not-pushed": ("PopLocalFrame", "no local frame has been pushed"),
    "invalid": ("GetObjectClass", "argument 2 is no reference"),
    "wrong-delete": ("DeleteGlobalRef", "the reference is local, not global"),
    "null": ("GetObjectClass", "argument 2 is null"),
    "null-name": ("GetFieldID", "argument 3 is null"),
    "not-class": ("GetSuperclass", "argument 2 is of type Misuse, not java.lang.Class"),
    "not-string": ("GetStringLength", "argument 2 is of type Misuse, not java.lang.String"),
    "not-array": ("GetArrayLength", "argument 2 is of type Misuse, not an array"),
    "array-type": ("GetByteArrayElements", "argument 2 is of type int[], not byte[]"),
    "not-throwable": ("ThrowNew", "the class is not a Throwable"),
    "dotted": ("FindClass", '"java.lang.String" is not a class name'),
    "utf": ("NewStringUTF", 'argument 2 is not modified UTF-8: "caf\\xe9"'),
    "field-id": ("GetIntField", "the field ID is not that of a loaded class"),
    "field-type": ("GetIntField", "Misuse.size holds long, not int"),
    "field-holder": ("GetLongField", "java.lang.String has no member Misuse.size"),
    "field-static": ("GetIntField", "Misuse.counter is static"),
    "field-value": ("SetObjectField", "the value is of type int[], not java.lang.String"),
    "method-id": ("CallIntMethod", "the method ID is null"),
    "method-instance": ("CallStaticIntMethod", "java.lang.Object.hashCode()I is not static"),
    "method-holder": ("CallStaticIntMethod", "java.lang.String has no member Misuse.count"),
    "method-result": ("CallStaticObjectMethod", "Misuse.count(Ljava/lang/String;)I returns int, not an object"),
    "method-argument": ("CallStaticIntMethodA", "argument 1 of Misuse.count(Ljava/lang/String;)I is of type Misuse"),
    "not-constructor": ("NewObject", "java.lang.Object.hashCode()I is no constructor"),
    "mode": ("ReleaseIntArrayElements", "the mode 3 is not 0, JNI_COMMIT or JNI_ABORT"),
    "pointer": ("ReleaseIntArrayElements", "the pointer was never given out"),
    "owner": ("ReleaseIntArrayElements", "the pointer belongs to another object"),
    "released-twice": ("ReleaseIntArrayElements", "the pointer was never given out, or has been released already"),
}


def commit(shell: Shell, mistake: str) -> Outcome:
    classes = compiled(shell)
    return shell.hexart("run", "-Xcheck:jni", f"-Djava.library.path={classes}", "-cp", classes, "Misuse", mistake)


def jni_mistakes_end_the_run(shell: Shell) -> None:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    reports = {mistake: f"{function}: {cause}" for mistake, (function, cause) in ON_OTHER_THREADS.items()}
    reports |= {mistake: f"{NATIVE_METHOD}: {cause}" for mistake, cause in ON_RETURN.items()}
    for mistake, (function, cause) in IN_CALLS.items():
        reports[mistake] = f"{function}, called by {NATIVE_METHOD}: {cause}"
    for mistake, report in reports.items():
        stack = () if mistake in ON_OTHER_THREADS else ("\tat Misuse.main(Misuse.java:",)
        complains(commit(shell, mistake), -signal.SIGABRT, f"hexart: JNI error in {report}", *stack)


def jni_leak_is_a_warning(shell: Shell) -> None:
    outcome = commit(shell, "leak")
    outcome.require(outcome.stdout == "survived\n", "the run did not go on")
    warning = f"hexart: JNI warning in NewStringUTF, called by {NATIVE_METHOD}: 513 local references are live"
    outcome.require(outcome.stderr.count("JNI warning") == 1 and warning in outcome.stderr, "not warned just once")
    for way in ("reserved", "tidy"):
        prints(commit(shell, way), "survived\n")


CHECKS: list[Check] = [jni_mistakes_end_the_run, jni_leak_is_a_warning]
