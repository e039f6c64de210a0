.class public LMain;
.super Ljava/lang/Object;

.method static show(Ljava/lang/Object;)V
    .registers 2
    sget-object v0, Ljava/lang/System;->out:Ljava/io/PrintStream;
    invoke-virtual {v0, p0}, Ljava/io/PrintStream;->println(Ljava/lang/Object;)V
    return-void
.end method

.method static showAll([Ljava/lang/Object;)V
    .registers 1
    invoke-static {p0}, Ljava/util/Arrays;->asList([Ljava/lang/Object;)Ljava/util/List;
    move-result-object p0
    invoke-static {p0}, LMain;->show(Ljava/lang/Object;)V
    return-void
.end method

.method public static main([Ljava/lang/String;)V
    .registers 3
    new-instance v0, LChild;
    invoke-direct {v0}, LChild;-><init>()V
    invoke-virtual {v0}, LChild;->name()Ljava/lang/String;
    move-result-object v1
    invoke-static {v1}, LMain;->show(Ljava/lang/Object;)V

    :only_here
    invoke-virtual {v0}, LChild;->onlyHere()V
    return-void
    :only_here_failed
    .catch Ljava/lang/NoSuchMethodError; {:only_here .. :only_here_failed} :only_here_failed
    const-string v1, "the parent lacks it"
    invoke-static {v1}, LMain;->show(Ljava/lang/Object;)V

    :unrelated
    invoke-virtual {v0}, LChild;->unrelated()V
    return-void
    :unrelated_failed
    .catch Ljava/lang/NoSuchMethodError; {:unrelated .. :unrelated_failed} :unrelated_failed
    const-string v1, "it names no ancestor"
    invoke-static {v1}, LMain;->show(Ljava/lang/Object;)V

    :orphan
    const-string v0, "Orphan"
    invoke-static {v0}, Ljava/lang/Class;->forName(Ljava/lang/String;)Ljava/lang/Class;
    return-void
    :orphan_failed
    .catch Ljava/lang/ClassNotFoundException; {:orphan .. :orphan_failed} :orphan_failed
    const-string v1, "an orphan is not found"
    invoke-static {v1}, LMain;->show(Ljava/lang/Object;)V

    const-class v0, LChild;
    invoke-virtual {v0}, Ljava/lang/Class;->getDeclaredFields()[Ljava/lang/reflect/Field;
    move-result-object v1
    invoke-static {v1}, LMain;->showAll([Ljava/lang/Object;)V
    invoke-virtual {v0}, Ljava/lang/Class;->getDeclaredMethods()[Ljava/lang/reflect/Method;
    move-result-object v1
    invoke-static {v1}, LMain;->showAll([Ljava/lang/Object;)V
    return-void
.end method
