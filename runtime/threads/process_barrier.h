// A barrier that one thread executes on behalf of all the others, so that their fast paths need none.
#pragma once

namespace hexart {

// Afterwards no thread can act on a stale view of what the caller has written, whether it loads that or executes it:
// each has passed a memory barrier and discarded the instructions that it had fetched ahead. It costs a system call,
// except on x86, whose loads and fetches are ordered anyway.
void publish_to_all_processors();

}  // namespace hexart
