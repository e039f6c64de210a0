// Native agents, such as the JDK's for debuggers, and the part of JVMTI that they get.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "libdexfile/base/result.h"

namespace hexart {
class Thread;
}

namespace hexart::jvmti {

struct AgentRequest {
  std::string library;
  bool is_path;  // Else it is a name, as System.loadLibrary takes.
  std::string options;
};

// Only the launcher adds to it.
std::vector<AgentRequest>& requested_agents();

// Runs each one's Agent_OnLoad. `options()` is set, and nothing else has started.
Checked<> load_agents();
// Tells them that the JDK has booted. A debugger's agent may wait here for its debugger.
void start_agents(Thread& self);

// For JNI's GetEnv: a new jvmtiEnv. Null if `version` is none of JVMTI's, or if the run has no agent.
void* make_env(int32_t version);

}  // namespace hexart::jvmti
