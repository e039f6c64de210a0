.class public LOrphan;
.super LAbsent;
