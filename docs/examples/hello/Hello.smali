# Assemble with: smali assemble Hello.smali -o hello.dex
.class public LHello;
.super Ljava/lang/Object;
.source "Hello.smali"

.method public static main([Ljava/lang/String;)V
    .registers 3
    sget-object v0, Ljava/lang/System;->out:Ljava/io/PrintStream;
    const-string v1, "Hello from dex"
    invoke-virtual {v0, v1}, Ljava/io/PrintStream;->println(Ljava/lang/String;)V
    return-void
.end method
