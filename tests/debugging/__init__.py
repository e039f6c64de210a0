"""Debuggers attach over JDWP, and -Xcheck:jni finds native code's mistakes."""

from debugging import check_jni, sessions

CHECKS = [*sessions.CHECKS, *check_jni.CHECKS]
