// Loading agents, and the functions that concern their environments.
#include "runtime/jvmti/agents.h"

#include <dlfcn.h>
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "runtime/classes/unloading.h"
#include "runtime/jdk/properties.h"
#include "runtime/jvmti/events.h"
#include "runtime/jvmti/hooks.h"
#include "runtime/options.h"
#include "runtime/threads/futex.h"

namespace hexart::jvmti {
namespace {

using CapabilityWords = std::array<uint32_t, sizeof(jvmtiCapabilities) / sizeof(uint32_t)>;

std::vector<void*>& loaded_libraries() {
  static auto& libraries = *new std::vector<void*>;
  return libraries;
}

Checked<void*> open_library(const AgentRequest& agent) {
  const std::string file = agent.is_path ? agent.library : "lib" + agent.library + ".so";
  void* library = agent.is_path ? nullptr : dlopen((options().jdk_home + "/lib/" + file).c_str(), RTLD_LAZY);
  if (library == nullptr) library = dlopen(file.c_str(), RTLD_LAZY);
  if (library == nullptr) return Error{fmt::format("cannot load the agent {}: {}", agent.library, dlerror())};
  return library;
}

Checked<> load(AgentRequest& agent) {
  void* library = HEXART_TRY(open_library(agent));
  const auto on_load = reinterpret_cast<decltype(&Agent_OnLoad)>(dlsym(library, "Agent_OnLoad"));
  if (on_load == nullptr) return Error{fmt::format("the agent {} has no function Agent_OnLoad", agent.library)};
  if (const jint status = on_load(java_vm(), agent.options.data(), nullptr); status != JNI_OK) {
    return Error{fmt::format("the agent {} failed to start, with status {}", agent.library, status)};
  }
  loaded_libraries().push_back(library);
  return {};
}

void get_potential_capabilities(jvmtiCapabilities& can) {
  can = {};
  can.can_access_local_variables = can.can_force_early_return = can.can_generate_breakpoint_events = 1;
  can.can_generate_exception_events = can.can_generate_field_access_events = 1;
  can.can_generate_field_modification_events = can.can_generate_frame_pop_events = 1;
  can.can_generate_garbage_collection_events = can.can_generate_method_entry_events = 1;
  can.can_generate_method_exit_events = can.can_generate_monitor_events = can.can_generate_object_free_events = 1;
  can.can_generate_single_step_events = can.can_get_current_contended_monitor = can.can_get_line_numbers = 1;
  can.can_get_monitor_info = can.can_get_owned_monitor_info = can.can_get_owned_monitor_stack_depth_info = 1;
  can.can_get_source_debug_extension = can.can_get_source_file_name = can.can_get_synthetic_attribute = 1;
  can.can_maintain_original_method_order = can.can_pop_frame = can.can_signal_thread = can.can_suspend = 1;
  can.can_tag_objects = 1;
}

jvmtiCapabilities combine(const jvmtiCapabilities& first, const jvmtiCapabilities& second, auto operation) {
  auto words = std::bit_cast<CapabilityWords>(first);
  std::ranges::transform(words, std::bit_cast<CapabilityWords>(second), words.begin(), operation);
  return std::bit_cast<jvmtiCapabilities>(words);
}

uint32_t without(uint32_t bits, uint32_t others) { return bits & ~others; }

Outcome<> add_capabilities(Env& env, const jvmtiCapabilities& wanted) {
  jvmtiCapabilities potential;
  get_potential_capabilities(potential);
  if (std::bit_cast<CapabilityWords>(combine(wanted, potential, without)) != CapabilityWords{}) {
    return JVMTI_ERROR_NOT_AVAILABLE;
  }
  const std::lock_guard lock(tables_mutex());
  env.capabilities = combine(env.capabilities, wanted, std::bit_or());
  return {};
}

void relinquish_capabilities(Env& env, const jvmtiCapabilities& unwanted) {
  const std::lock_guard lock(tables_mutex());
  env.capabilities = combine(env.capabilities, unwanted, without);
}

void get_capabilities(Env& env, jvmtiCapabilities& capabilities) {
  const std::lock_guard lock(tables_mutex());
  capabilities = env.capabilities;
}

void dispose(Env& env) {
  forget_events(env);
  forget_tags(env);
  const std::lock_guard lock(tables_mutex());
  std::erase(all_envs(), &env);
}

void get_storage(Env& env, const void*& data) { data = __atomic_load_n(&env.storage, __ATOMIC_ACQUIRE); }
void set_storage(Env& env, const void* data) { __atomic_store_n(&env.storage, data, __ATOMIC_RELEASE); }

Outcome<> allocate_memory(jlong size, void*& memory) {
  if (size < 0) return JVMTI_ERROR_ILLEGAL_ARGUMENT;
  memory = size == 0 || size > PTRDIFF_MAX ? nullptr : std::malloc(static_cast<size_t>(size));
  if (memory == nullptr && size != 0) return JVMTI_ERROR_OUT_OF_MEMORY;
  return {};
}

void free_memory(void* memory) { std::free(memory); }

Outcome<> get_system_property(const char& name, char*& value) {
  const std::vector<std::string> texts = vm_property_texts();
  for (size_t end = texts.size(); end > 0; end -= 2) {
    if (texts[end - 2] != &name) continue;
    value = copy_text(texts[end - 1]);
    return {};
  }
  return JVMTI_ERROR_NOT_AVAILABLE;
}

void get_version(jint& version) { version = JVMTI_VERSION; }
void get_phase(jvmtiPhase& current) { current = phase; }
void get_location_format(jvmtiJlocationFormat& format) { format = JVMTI_JLOCATION_OTHER; }
void get_time(jlong& nanoseconds) { nanoseconds = monotonic_now(); }
void get_processor_count(jint& count) { count = static_cast<jint>(processor_count()); }

Table make_table() {
  // In every supported ABI the caller removes the arguments, so one function can stand for all that are missing.
  using Missing = jvmtiError (*)();
  std::array<Missing, sizeof(Table) / sizeof(Missing)> missing{};
  missing.fill([] { return JVMTI_ERROR_NOT_AVAILABLE; });
  auto table = std::bit_cast<Table>(missing);

  provide<get_potential_capabilities>(table.GetPotentialCapabilities);
  provide<add_capabilities>(table.AddCapabilities);
  provide<relinquish_capabilities>(table.RelinquishCapabilities);
  provide<get_capabilities>(table.GetCapabilities);
  provide<dispose>(table.DisposeEnvironment);
  provide<get_storage>(table.GetEnvironmentLocalStorage);
  provide<set_storage>(table.SetEnvironmentLocalStorage);
  provide<allocate_memory>(table.Allocate);
  provide<free_memory>(table.Deallocate);
  provide<get_system_property>(table.GetSystemProperty);
  provide<get_version>(table.GetVersionNumber);
  provide<get_phase>(table.GetPhase);
  provide<get_location_format>(table.GetJLocationFormat);
  provide<get_time>(table.GetTime);
  provide<get_processor_count>(table.GetAvailableProcessors);
  for (const auto add : {add_class_functions, add_event_functions, add_execution_functions, add_frame_functions,
                         add_object_functions, add_raw_monitor_functions, add_thread_functions}) {
    add(table);
  }
  return table;
}

Object* keep_agent_properties(Thread& /*self*/, Object* properties) { return properties; }

}  // namespace

std::mutex& tables_mutex() {
  static constinit std::mutex mutex;
  return mutex;
}

std::vector<Env*>& all_envs() {
  static auto& envs = *new std::vector<Env*>;
  return envs;
}

char* copy_text(std::string_view text) {
  char* copy = allocate<char>(text.size());
  text.copy(copy, text.size());
  return copy;
}

jvmtiError detail::run_managed(FunctionRef<jvmtiError(Thread&)> work) {
  if (phase == JVMTI_PHASE_ONLOAD) return JVMTI_ERROR_WRONG_PHASE;
  Thread* self = Thread::current();
  if (self == nullptr) return JVMTI_ERROR_UNATTACHED_THREAD;
  const ManagedScope managed(*self);
  return work(*self);
}

std::vector<AgentRequest>& requested_agents() {
  static auto& agents = *new std::vector<AgentRequest>;
  return agents;
}

Checked<> load_agents() {
  is_on = !requested_agents().empty();
  // An agent may keep the ID of any member for good.
  if (is_on) disable_class_unloading();
  for (AgentRequest& agent : requested_agents()) HEXART_TRY(load(agent));
  return {};
}

void start_agents(Thread& self) {
  if (!is_on) return;
  phase = JVMTI_PHASE_LIVE;
  Event(self, JVMTI_EVENT_VM_START).post_without_thread(&Callbacks::VMStart);
  Event(self, JVMTI_EVENT_VM_INIT).post(&Callbacks::VMInit);
  note_thread_start(self);
}

void note_vm_death(Thread& self) {
  static constinit std::atomic_flag is_dying;
  if (is_dying.test_and_set()) return;
  Event(self, JVMTI_EVENT_VM_DEATH).post_without_thread(&Callbacks::VMDeath);
  phase = JVMTI_PHASE_DEAD;
  const NativeScope native(self);
  for (void* library : loaded_libraries()) {
    if (const auto unload = reinterpret_cast<decltype(&Agent_OnUnload)>(dlsym(library, "Agent_OnUnload"))) {
      unload(java_vm());
    }
  }
}

void* make_env(int32_t version) {
  const auto major_of = [](int32_t number) { return number & JVMTI_VERSION_MASK_MAJOR; };
  if (!is_on || (version & JVMTI_VERSION_MASK_INTERFACE_TYPE) != JVMTI_VERSION_INTERFACE_JVMTI ||
      major_of(version) > major_of(JVMTI_VERSION)) {
    return nullptr;
  }
  static const Table kTable = make_table();
  const std::lock_guard lock(tables_mutex());
  return static_cast<jvmtiEnv*>(all_envs().emplace_back(new Env{{&kTable}}));
}

}  // namespace hexart::jvmti

namespace hexart {

// Where agents leave notes for tools that attach. The VM has none to add.
HEXART_JVM(JVM_InitAgentProperties, jvmti::keep_agent_properties);

}  // namespace hexart
