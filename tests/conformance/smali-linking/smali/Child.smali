# Has no constructor.
.class public LChild;
.super LParent;

.field public static absent:LAbsent;
.field public static present:I

.method public name()Ljava/lang/String;
    .registers 1
    invoke-super {p0}, LChild;->name()Ljava/lang/String;
    move-result-object p0
    return-object p0
.end method

.method public onlyHere()V
    .registers 1
    invoke-super {p0}, LChild;->onlyHere()V
    return-void
.end method

.method public unrelated()V
    .registers 1
    const-string p0, "no child"
    invoke-super {p0}, Ljava/lang/String;->hashCode()I
    return-void
.end method

.method public static native take(LAbsent;)V
.end method
