// Calls and returns. A callee's frame follows its caller's, and has the arguments in its last registers.

#define RECEIVER at_address<Object>(registers[CALL->arguments[0]])
#define CALLEE_REGISTERS (registers + 2 * size_t{op->b})

// Whatever is unusual about a call is dealt with before its frame is pushed, and the op then runs again.
#define ENTER_CALLEE()                                                                                          \
  {                                                                                                             \
    if (kProfiling && callee->code != nullptr) goto call_compiled_code;                                         \
    auto* code = static_cast<ThreadedCode*>(callee->interpreted.load_acquire());                                \
    if (UNLIKELY(code == nullptr)) goto prepare_callee;                                                         \
    auto* frame = reinterpret_cast<Frame*>(CALLEE_REGISTERS) - 1;                                               \
    if (UNLIKELY(reinterpret_cast<uint8_t*>(frame) + code->frame_bytes > self.frames_limit)) goto prepare_callee; \
    if (UNLIKELY(__atomic_load_n(&self.poll, __ATOMIC_RELAXED) != 0)) goto prepare_callee;                      \
    if constexpr (kProfiling) {                                                                                 \
      MethodProfile* profile = code->profile;                                                                   \
      if (UNLIKELY(profile->invocations >= profile->invocation_limit)) goto prepare_callee;                     \
      ++profile->invocations;                                                                                   \
    }                                                                                                           \
    copy_arguments(*CALL, registers, frame->registers() + code->first_argument);                                \
    FRAME->pc = &CALL->under_way;                                                                               \
    frame->previous = FRAME;                                                                                    \
    frame->method = code->method;                                                                               \
    frame->interpreter_data = code;                                                                             \
    frame->lock = nullptr;                                                                                      \
    registers = frame->registers();                                                                             \
    op = code->entry();                                                                                         \
    DISPATCH();                                                                                                 \
  }

CallWhileInitializing:
  if (!is_initializing(self, CALL->cached_class)) goto Link;
InvokeStatic:
  PROFILE_COUNT(0);
  callee = op->c_as<MethodState>();
  ENTER_CALLEE()

InvokeDirect:
  NULL_CHECK(RECEIVER);
  PROFILE_COUNT(0);
  callee = op->c_as<MethodState>();
  ENTER_CALLEE()

CallEmpty:
  NULL_CHECK(RECEIVER);
  PROFILE_COUNT(0);
  NEXT(CallOp);

CallFinal:
  NULL_CHECK(RECEIVER);
  PROFILE_CLASS(RECEIVER->klass);
  callee = op->c_as<MethodState>();
  ENTER_CALLEE()

// C is the offset of the vtable's entry.
InvokeVirtual:
  NULL_CHECK(RECEIVER);
  PROFILE_CLASS(RECEIVER->klass);
  callee = at_address<Entry>(RECEIVER->klass.address() + op->c)->method->state;
  ENTER_CALLEE()

InvokeInterface:
  NULL_CHECK(RECEIVER);
  PROFILE_CLASS(RECEIVER->klass);
  if (CALL->cached_class.load_acquire() == RECEIVER->klass) {
    callee = CALL->cached_target;
  } else {
    SAVE();
    callee = OR_THROW(select_interface_target(self, *CALL, RECEIVER->klass));
  }
  ENTER_CALLEE()

CallChecked:
  NULL_CHECK(RECEIVER);
  PROFILE_CLASS(RECEIVER->klass);
  SAVE();
  callee = OR_THROW(select_callee(self, *op->c_as<CallTarget>(), RECEIVER))->state;
  goto enter_callee;

CallHandle:
  PROFILE_COUNT(0);
  SAVE();
  callee = OR_THROW(select_callee(self, static_cast<HandleIntrinsic>(op->c), RECEIVER,
                                  at_address<Object>(registers[CALL->last_argument])))
               ->state;
  goto enter_callee;

// C is the appendix's slot, if there is one.
InvokePolymorphic:
  NULL_CHECK(RECEIVER);
InvokeCustom:
  PROFILE_COUNT(0);
  if (op->c != 0) registers[CALL->last_argument] = op->c_as<Root>()->address();
  callee = CALL->cached_target;
enter_callee:
  ENTER_CALLEE()

prepare_callee:
  SAVE();
  OR_THROW(prepare_call(self, callee->entry.method));
  DISPATCH();

call_compiled_code: {
  const CompiledCode* code = callee->code.load_acquire();
  if (UNLIKELY(code == nullptr)) DISPATCH();
  copy_arguments(*CALL, registers, CALLEE_REGISTERS);
  FRAME->pc = &CALL->under_way;
  PUBLISH_FRAME();
  const BasicType type = callee->entry.method->result_type();
  store_result(registers + op->a, type, OR_THROW(call_compiled(self, *code, CALLEE_REGISTERS)));
  NEXT(CallOp);
}

// C is the address of the function's.
RunBuiltin:
  PUBLISH_FRAME();
  store(registers, (*op->c_as<BuiltinFunction>())(self, registers).bits);
  if (UNLIKELY(self.has_exception())) goto exception_pending;
  NEXT(Op);

// `invoke_native` makes a frame of its own, so this one stays out of the chain.
RunNative: {
  PUBLISH_FRAME();
  self.top_frame = FRAME->previous;
  const Result<Value> outcome = invoke_native(self, FRAME->method, registers);
  if (UNLIKELY(!outcome.ok())) goto throw_from_caller;
  store(registers, outcome.value().bits);
  NEXT(Op);
}

#define POP_FRAME()                       \
  op = CallOp::of(*FRAME->previous);      \
  registers = FRAME->previous->registers()

#define RETURN(name, type)                  \
  name : {                                  \
    const type value = GET(type, a);        \
    if (UNLIKELY(FRAME == base)) {          \
      result.bits = value;                  \
      goto leave;                           \
    }                                       \
    POP_FRAME();                            \
    SET(type, a, value);                    \
    NEXT(CallOp);                           \
  }

RETURN(Return, uint32_t)
RETURN(ReturnWide, uint64_t)
RETURN(ReturnObject, uint32_t)

ReturnVoid:
  if (UNLIKELY(FRAME == base)) {
    result = {};
    goto leave;
  }
  POP_FRAME();
  NEXT(CallOp);

// These two end a frame that has left the thread's chain already.
return_result: {
  if (FRAME == base) goto leave;
  const BasicType type = FRAME->method->result_type();
  POP_FRAME();
  store_result(registers + op->a, type, result);
  NEXT(CallOp);
}

throw_from_caller:
  self.frames_top = reinterpret_cast<uint8_t*>(FRAME);
  if (FRAME == base) return Thrown{};
  goto exception_pending;
