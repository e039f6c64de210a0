// Allocation, type tests and locks.

NewWhileInitializing:
  if (!is_initializing(self, op->c_as<Class>())) goto Link;
NewInstance: {
  auto* klass = op->c_as<Class>();
  Object* object = klass->has(flag::kFinalizable) ? nullptr : try_allocate(self, klass, klass->instance_size);
  if (UNLIKELY(object == nullptr)) {
    SAVE();
    object = OR_THROW(allocate_slowly(self, klass));
  }
  SET(uint32_t, a, low_address(object));
  NEXT(SiteOp);
}

CheckCast:
  if (OBJECT(a) == nullptr) {
    PROFILE_NULL();
    NEXT(SiteOp);
  }
  PROFILE_CLASS(OBJECT(a)->klass);
  if (UNLIKELY(!OBJECT(a)->klass->is_subtype_of(op->c_as<Class>()))) {
    failed = Speculation::cast_succeeds;
    goto check_failed;
  }
  NEXT(SiteOp);

#define STEP_InstanceOf                                                           \
  if (OBJECT(b) == nullptr) {                                                     \
    PROFILE_NULL();                                                               \
    SET(uint32_t, a, 0);                                                          \
  } else {                                                                        \
    PROFILE_CLASS(OBJECT(b)->klass);                                              \
    SET(uint32_t, a, OBJECT(b)->klass->is_subtype_of(op->c_as<Class>()) ? 1 : 0); \
  }                                                                               \
  ADVANCE(SiteOp)
STEPPING(InstanceOf)

MonitorEnter:
  NULL_CHECK(OBJECT(a));
  SAVE();
  monitor_enter(self, OBJECT(a));
  NEXT(SiteOp);

MonitorExit:
  NULL_CHECK(OBJECT(a));
  if (UNLIKELY(!monitor_exit(self, OBJECT(a)))) {
    SAVE();
    throw_illegal_monitor_state(self);
    goto exception_pending;
  }
  NEXT(SiteOp);

EnterListed:
  NULL_CHECK(OBJECT(a));
  SAVE();
  OR_THROW(enter_listed(self, OBJECT(a)));
  NEXT(SiteOp);

ExitListed:
  NULL_CHECK(OBJECT(a));
  SAVE();
  OR_THROW(exit_listed(self, OBJECT(a)));
  NEXT(SiteOp);

LockMethod:
  SAVE();
  OR_THROW(lock_frame(self));
  NEXT(SiteOp);

UnlockMethod:
  SAVE();
  OR_THROW(unlock_frame(self));
  NEXT(SiteOp);
