// The points at which an agent gets its say. Only code that was threaded under an agent has them.

// Such code's calls leave it to the callee to look for compiled code, which not every thread may run.
EntryPoint: {
  const CompiledCode* code = FRAME->method->state->code.load_acquire();
  if (code != nullptr && jvmti::may_run_compiled(self, FRAME->method)) {
    PUBLISH_FRAME();
    self.top_frame = FRAME->previous;
    const Result<Value> outcome = call_compiled(self, *code, registers + ThreadedCode::of(*FRAME)->first_argument);
    if (UNLIKELY(!outcome.ok())) goto throw_from_caller;
    result = outcome.value();
    goto return_result;
  }
  if (UNLIKELY(jvmti::watched_points.load(std::memory_order_relaxed) & jvmti::kAtEntry)) {
    SAVE();
    jvmti::pass_entry_point(self);
  }
  NEXT(SiteOp);
}

// A has the point's kinds, and C is the address of its breakpoint flag.
Point:
  if (UNLIKELY((jvmti::watched_points.load(std::memory_order_relaxed) & op->a) |
               __atomic_load_n(op->c_as<uint8_t>(), __ATOMIC_RELAXED))) {
    SAVE();
    const jvmti::Resumption resumption = jvmti::pass_point(self, op->c_as<uint8_t>());
    if (self.has_exception()) goto exception_pending;
    if (resumption.kind == jvmti::Resumption::Kind::leave) {
      result = resumption.result;
      goto return_result;
    }
    if (resumption.kind == jvmti::Resumption::Kind::restart) {
      op = ThreadedCode::of(*FRAME)->op_at(resumption.pc);
      DISPATCH();
    }
  }
  NEXT(SiteOp);
