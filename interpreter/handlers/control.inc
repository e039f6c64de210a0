// Branches, switches, loops and throw.

#define BRANCH(name, condition)                                           \
  name:                                                                   \
  if (condition) {                                                        \
    if constexpr (kProfiling) ++SITE->extra_as<BranchProfile>()->taken;   \
    op = op->c_as<Op>();                                                  \
    DISPATCH();                                                           \
  }                                                                       \
  if constexpr (kProfiling) ++SITE->extra_as<BranchProfile>()->not_taken; \
  NEXT(SiteOp);

#define BRANCHES(name, relation)                         \
  BRANCH(name, GET(int32_t, a) relation GET(int32_t, b)) \
  BRANCH(name##z, GET(int32_t, a) relation 0)

BRANCHES(IfEq, ==)
BRANCHES(IfNe, !=)
BRANCHES(IfLt, <)
BRANCHES(IfGe, >=)
BRANCHES(IfGt, >)
BRANCHES(IfLe, <=)

Goto:
  op = op->c_as<Op>();
  DISPATCH();

// B is the number of cases.
PackedSwitch: {
  const auto* cases = op->c_as<SwitchCase>();
  const uint32_t index = std::min<uint32_t>(GET(uint32_t, a) - static_cast<uint32_t>(cases[0].key), op->b);
  PROFILE_COUNT(index);
  op = cases[index].target;
  DISPATCH();
}

SparseSwitch: {
  const auto* cases = op->c_as<SwitchCase>();
  const int32_t key = GET(int32_t, a);
  uint32_t index = 0;
  for (uint32_t count = op->b; count > 1; count -= count / 2) {
    if (cases[index + count / 2].key <= key) index += count / 2;
  }
  if (cases[index].key != key) index = op->b;
  PROFILE_COUNT(index);
  op = cases[index].target;
  DISPATCH();
}

// Its pc is that of the loop header.
BackEdge:
  if constexpr (kProfiling) {
    auto* profile = SITE->extra_as<MethodProfile>();
    if (UNLIKELY(++profile->back_edges >= profile->back_edge_limit)) goto slow_back_edge;
  }
  if (UNLIKELY(__atomic_load_n(&self.poll, __ATOMIC_RELAXED) != 0)) goto slow_back_edge;
  op = op->c_as<Op>();
  DISPATCH();

slow_back_edge:
  SAVE();
  if (const CompiledCode* code = pass_back_edge(self, SITE->pc)) {
    // The compiled frame takes the place of this one, and runs to the end of the method.
    self.top_frame = FRAME->previous;
    result = enter_osr_code(self, *code, registers);
    if (UNLIKELY(self.has_exception())) goto throw_from_caller;
    goto return_result;
  }
  op = op->c_as<Op>();
  DISPATCH();

Throw:
  NULL_CHECK(OBJECT(a));
  SAVE();
  self.raise(OBJECT(a));
  goto exception_pending;
