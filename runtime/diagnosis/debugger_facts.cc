// Where tools/hexart-gdb.py finds things, so that it needs no debug information and follows any change of layout. This
// is constant data that nothing in the process reads.
#include "runtime/diagnosis/debugger_facts.h"

#include <cstddef>

#include "runtime/code/compiled_code.h"
#include "runtime/code/compiled_frame.h"
#include "runtime/code/image_code.h"
#include "runtime/execution/frame.h"
#include "runtime/image/anchors.h"
#include "runtime/memory/regions.h"
#include "runtime/threads/thread.h"

// None of these has a virtual base.
#pragma GCC diagnostic ignored "-Winvalid-offsetof"

namespace hexart {

struct DebuggerFact {
  char name[48];
  const void* address;
  size_t number;
};

#define HEXART_ADDRESS(variable) \
  { #variable, &(variable), 0 }
#define HEXART_NUMBER(constant) \
  { #constant, nullptr, constant }
#define HEXART_OFFSET(type, member) \
  { #type "." #member, nullptr, offsetof(type, member) }

extern "C" [[gnu::used]] constinit const DebuggerFact hexart_debugger_facts[] = {
    HEXART_ADDRESS(anchors.code),
    HEXART_ADDRESS(code_abi.stubs),
    HEXART_ADDRESS(code_cache_index.executable),
    HEXART_ADDRESS(code_cache_index.owners),
    {"image_code_range", &used_ranges[static_cast<size_t>(Region::code)], 0},
    HEXART_NUMBER(flag::kNative),
    HEXART_NUMBER(kCodeGranule),
    HEXART_NUMBER(kImageEnd),
    HEXART_NUMBER(sizeof(Frame)),
    HEXART_NUMBER(sizeof(MachineState)),
    HEXART_NUMBER(sizeof(Symbol)),
    HEXART_OFFSET(Class, name),
    HEXART_OFFSET(CompiledCode, frame_size),
    HEXART_OFFSET(CompiledCode, is_quick),
    HEXART_OFFSET(CompiledCode, map_bytes),
    HEXART_OFFSET(CompiledCode, method),
    HEXART_OFFSET(CompiledCode, start),
    HEXART_OFFSET(Frame, interpreter_data),
    HEXART_OFFSET(Frame, method),
    HEXART_OFFSET(Frame, previous),
    HEXART_OFFSET(ImageCode, owners),
    HEXART_OFFSET(LazyDeoptimization, next),
    HEXART_OFFSET(LazyDeoptimization, pc),
    HEXART_OFFSET(LazyDeoptimization, sp),
    HEXART_OFFSET(Method, descriptor),
    HEXART_OFFSET(Method, flags),
    HEXART_OFFSET(Method, holder),
    HEXART_OFFSET(Method, name),
    HEXART_OFFSET(Method, state),
    HEXART_OFFSET(MethodState, entry.method),
    HEXART_OFFSET(Symbol, length),
    HEXART_OFFSET(Thread, invoke_stub_frame),
    HEXART_OFFSET(Thread, lazy_deoptimizations),
    {},
};

}  // namespace hexart
