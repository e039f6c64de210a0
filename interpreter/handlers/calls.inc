// Calls and returns. A callee's frame follows its caller's, and has the arguments in its last registers.

#define RECEIVER at_address<Object>(registers[CALL->arguments[0]])
#define CALLEE_REGISTERS (registers + 2 * size_t{op->b})

// Whatever is unusual about a call is dealt with before its frame is pushed, and the op then runs again.
#define ENTER_CALLEE()                                                                                            \
  {                                                                                                               \
    if (kProfiling && *callee->compiled != nullptr) goto call_compiled_code;                                      \
    auto* frame = reinterpret_cast<Frame*>(CALLEE_REGISTERS) - 1;                                                 \
    if (UNLIKELY(reinterpret_cast<uint8_t*>(frame) + callee->frame_bytes > self.frames_limit)) goto unusual_call; \
    if (UNLIKELY(__atomic_load_n(&self.poll, __ATOMIC_RELAXED) > kIdlePoll)) goto unusual_call;                   \
    if constexpr (kProfiling) {                                                                                   \
      MethodProfile* profile = callee->profile;                                                                   \
      if (UNLIKELY(profile->invocations >= profile->invocation_limit)) goto unusual_call;                         \
      ++profile->invocations;                                                                                     \
    }                                                                                                             \
    copy_arguments(*CALL, registers, frame->registers() + callee->first_argument);                                \
    FRAME->pc = &CALL->under_way;                                                                                 \
    frame->previous = FRAME;                                                                                      \
    frame->method = callee->method;                                                                               \
    frame->interpreter_data = op;                                                                                 \
    frame->lock = nullptr;                                                                                        \
    registers = frame->registers();                                                                               \
    op = callee->entry();                                                                                         \
    DISPATCH();                                                                                                   \
  }

#define ENTER_CACHED_CALLEE()                \
  callee = CALL->cached_code.load_acquire(); \
  ENTER_CALLEE()

CallWhileInitializing:
  if (!is_initializing(self, CALL->cached_class)) goto Link;
InvokeStatic:
  PROFILE_COUNT(0);
  ENTER_CACHED_CALLEE()

InvokeDirect:
  NULL_CHECK(RECEIVER);
  PROFILE_COUNT(0);
  ENTER_CACHED_CALLEE()

CallEmpty:
  NULL_CHECK(RECEIVER);
  PROFILE_COUNT(0);
  NEXT(CallOp);

CallFinal:
  NULL_CHECK(RECEIVER);
  PROFILE_CLASS(RECEIVER->klass);
  ENTER_CACHED_CALLEE()

// C is the offset of the vtable's entry.
InvokeVirtual:
  NULL_CHECK(RECEIVER);
  PROFILE_CLASS(RECEIVER->klass);
  if (CALL->cached_class.load_acquire() == RECEIVER->klass) {
    ENTER_CACHED_CALLEE()
  }
  selected = at_address<Entry>(RECEIVER->klass.address() + op->c)->method;
  goto cache_missed;

// C is the interface's method.
InvokeInterface: {
  NULL_CHECK(RECEIVER);
  PROFILE_CLASS(RECEIVER->klass);
  if (CALL->cached_class.load_acquire() == RECEIVER->klass) {
    ENTER_CACHED_CALLEE()
  }
  const Entry* entry = find_interface_entry(RECEIVER->klass, op->c_as<Method>());
  if (UNLIKELY(entry == nullptr)) {
    SAVE();
    entry = OR_THROW(select_interface_entry(self, RECEIVER->klass, op->c_as<Method>()));
  }
  selected = entry->method;
}
cache_missed:
  callee = static_cast<ThreadedCode*>(selected->state->interpreted.load_acquire());
  if (UNLIKELY(callee == nullptr || CALL->cached_code == nullptr)) {
    SAVE();
    callee = OR_THROW(fill_inline_cache(self, *CALL, RECEIVER->klass, selected));
  }
  ENTER_CALLEE()

CallChecked:
  NULL_CHECK(RECEIVER);
  PROFILE_CLASS(RECEIVER->klass);
  SAVE();
  selected = OR_THROW(select_callee(self, *op->c_as<CallTarget>(), RECEIVER));
  goto enter_selected;

CallHandle:
  PROFILE_COUNT(0);
  SAVE();
  selected = OR_THROW(select_callee(self, static_cast<HandleIntrinsic>(op->c), RECEIVER,
                                    at_address<Object>(registers[CALL->last_argument])));
enter_selected:
  callee = OR_THROW(prepare_callee(self, selected));
  ENTER_CALLEE()

// C is the appendix's slot, if there is one.
InvokePolymorphic:
  NULL_CHECK(RECEIVER);
InvokeCustom:
  PROFILE_COUNT(0);
  if (op->c != 0) registers[CALL->last_argument] = op->c_as<Root>()->address();
  ENTER_CACHED_CALLEE()

unusual_call:
  SAVE();
  OR_THROW(callee->is_stub() ? replace_stub(self, *CALL, callee) : prepare_call(self, callee));
  DISPATCH();

call_compiled_code: {
  const CompiledCode* code = callee->compiled->load_acquire();
  if (UNLIKELY(code == nullptr)) DISPATCH();
  copy_arguments(*CALL, registers, CALLEE_REGISTERS);
  FRAME->pc = &CALL->under_way;
  self.top_frame = FRAME;
  self.frames_top = reinterpret_cast<uint8_t*>(CALLEE_REGISTERS) - sizeof(Frame);
  const BasicType type = callee->method->result_type();
  store_result(registers + op->a, type, OR_THROW(call_compiled(self, *code, CALLEE_REGISTERS)));
  NEXT(CallOp);
}

// C is the address of a pointer to the function.
RunBuiltin:
  PUBLISH_FRAME();
  store(registers, (*op->c_as<BuiltinFunction>())(self, registers).bits);
  if (UNLIKELY(self.has_exception())) goto exception_pending;
  NEXT(Op);

// A native method gets a frame of its own from `invoke`, so this one stays out of the chain.
RunElsewhere: {
  PUBLISH_FRAME();
  self.top_frame = FRAME->previous;
  const Result<Value> outcome = invoke(self, FRAME->method, registers);
  if (UNLIKELY(!outcome.ok())) goto throw_from_caller;
  store(registers, outcome.value().bits);
  NEXT(Op);
}

#define POP_FRAME()                                     \
  op = static_cast<Op*>(FRAME->interpreter_data.get()); \
  registers = FRAME->previous->registers()

#define RETURN(name, type)           \
  name : {                           \
    const type value = GET(type, a); \
    if (UNLIKELY(FRAME == base)) {   \
      result.bits = value;           \
      goto leave;                    \
    }                                \
    POP_FRAME();                     \
    SET(type, a, value);             \
    NEXT(CallOp);                    \
  }

ReturnObject:
RETURN(Return, uint32_t)
RETURN(ReturnWide, uint64_t)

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
