.class public LParent;
.super Ljava/lang/Object;

.field public name:Ljava/lang/String;

.method public constructor <init>()V
    .registers 2
    invoke-direct {p0}, Ljava/lang/Object;-><init>()V
    const-string v0, "set by the parent's constructor"
    iput-object v0, p0, LParent;->name:Ljava/lang/String;
    return-void
.end method

.method public name()Ljava/lang/String;
    .registers 2
    iget-object v0, p0, LParent;->name:Ljava/lang/String;
    return-object v0
.end method
