// The collector and locks, on hand-made classes and with no JDK.
#include "runtime/heap/heap.h"

#include <catch2/catch.hpp>
#include <random>
#include <thread>
#include <unordered_map>

#include "runtime/heap/arrays.h"
#include "runtime/heap/idle.h"
#include "runtime/heap/references.h"
#include "runtime/heap/root_pool.h"
#include "runtime/heap/sizing.h"
#include "runtime/options.h"
#include "runtime/stats.h"
#include "runtime/threads/lock_word.h"
#include "runtime/threads/monitor.h"
#include "runtime/threads/threads.h"

namespace hexart {
namespace {

// Every instance has its id here. An array has it in its identity hash.
constexpr uint32_t kId = 8;
constexpr uint32_t kFirstField = 12, kSecondField = 16, kFarField = 200;
constexpr ReferenceLayout kLayout{.referent = 20, .next = kFirstField, .discovered = kSecondField, .timestamp = 24};

struct Classes {
  Classes() {
    options().max_heap = 96 * kMiB;
    REQUIRE(initialize_low_memory());
    REQUIRE(initialize_heap().ok());
    reference_layout = kLayout;
    node = make(ClassKind::instance, 24);
    wide = make(ClassKind::instance, 208);
    wide->far_references = arena.make_slice<uint32_t>(1);
    wide->far_references[0] = kFarField;
    array = make(ClassKind::reference_array, Array::data_offset(2));
    array->log2_element_size = 2;
    bytes = make(ClassKind::primitive_array, Array::data_offset(0));
  }

  Class* make(ClassKind kind, uint32_t size) {
    auto* klass = arena.make<Class>();
    klass->kind = kind;
    klass->instance_size = size;
    klass->reference_mask = is_array_kind(kind) ? 0 : 0b110;
    return klass;
  }

  Arena arena;
  Class* node;
  Class* wide;
  Class* array;
  Class* bytes;
};

Classes& classes() {
  static auto* const instance = new Classes;
  return *instance;
}

// Attaches the calling thread, in managed state.
struct Mutator {
  Mutator() { self.leave_native(); }
  ~Mutator() {
    self.enter_native();
    Threads::detach(self);
  }

  Object* make(Class* klass, uint32_t id = 0) {
    Object* object = allocate_object(self, klass).value();
    object->set(kId, id);
    return object;
  }
  Array* make_array(Class* klass, int32_t length) { return allocate_array(self, klass, length).value(); }

  void allocate_until_collection() {
    for (const uint32_t before = stats.collections; stats.collections == before;) make_array(known.bytes, 1000);
  }

  void collect(bool full) { full ? collect_garbage(self) : allocate_until_collection(); }

  Classes& known = classes();
  Thread& self = Threads::attach();
};

// A random graph in the heap, and its twin in C++.
class TwinGraph {
 public:
  TwinGraph(Mutator& mutator, uint32_t seed, int32_t roots)
      : mutator_(mutator), random_(seed), roots_(mutator.self, mutator.make_array(mutator.known.array, roots)) {
    add_twin(roots_);
  }

  // Puts a new object at a random place, and gives it random referents.
  void grow() {
    const Classes& known = mutator_.known;
    const uint32_t choice = random_() % 2048;
    const auto length = static_cast<int32_t>(1 + random_() % (choice == 0 ? 20000 : 8));
    Object* object =
        choice < 256 ? mutator_.make_array(known.array, length) : mutator_.make(choice < 384 ? known.wide : known.node);
    add_twin(object);
    link(object, pick());
    link(object, pick());
    link(pick(), object);
  }

  // The number of objects that match their twins, or zero if any does not.
  size_t compare() const {
    std::unordered_map<uint32_t, Object*> seen{{0, roots_.get()}};
    for (std::vector<Object*> work{roots_.get()}; !work.empty();) {
      Object* object = work.back();
      work.pop_back();
      const std::vector<uint32_t>& twin = twins_[id_of(object)];
      if (twin.size() != slot_count(object)) return 0;
      for (uint32_t slot = 0; slot < twin.size(); ++slot) {
        auto* target = object->get<Object*>(slot_offset(object, slot));
        if ((target != nullptr ? id_of(target) : kNone) != twin[slot]) return 0;
        if (target == nullptr) continue;
        const auto [entry, is_new] = seen.emplace(twin[slot], target);
        if (entry->second != target) return 0;
        if (is_new) work.push_back(target);
      }
    }
    return seen.size();
  }

 private:
  static constexpr uint32_t kNone = ~0U;

  static bool is_array(Object* object) { return is_array_kind(object->klass->kind); }
  static uint32_t id_of(Object* object) {
    return is_array(object) ? object->lock_word >> lock_word::kHashShift : object->get<uint32_t>(kId);
  }
  static uint32_t slot_count(Object* object) {
    return is_array(object) ? static_cast<Array*>(object)->length : 2 + object->klass->far_references.size;
  }
  static uint32_t slot_offset(Object* object, uint32_t slot) {
    return !is_array(object) && slot == 2 ? kFarField : kFirstField + 4 * slot;
  }

  void add_twin(Object* object) {
    const auto id = static_cast<uint32_t>(twins_.size());
    if (is_array(object)) {
      object->lock_word = id << lock_word::kHashShift | lock_word::kHashBit;
    } else {
      object->set(kId, id);
    }
    twins_.emplace_back(slot_count(object), kNone);
  }

  Object* pick() {
    Object* object = roots_;
    for (uint32_t steps = random_() % 4; steps > 0; --steps) {
      auto* next = object->get<Object*>(slot_offset(object, random_() % slot_count(object)));
      if (next != nullptr) object = next;
    }
    return object;
  }

  void link(Object* from, Object* to) {
    const uint32_t slot = random_() % slot_count(from);
    from->set(slot_offset(from, slot), to);
    twins_[id_of(from)][slot] = id_of(to);
  }

  Mutator& mutator_;
  std::minstd_rand random_;
  Handle<Array> roots_;
  std::vector<std::vector<uint32_t>> twins_;
};

TEST_CASE("a random graph survives young and full collections") {
  // The wide graph has enough live objects for the work to be shared.
  const auto [seed, roots] = GENERATE(table<uint32_t, int32_t>({{1, 500}, {2, 100'000}}));
  Mutator mutator;
  TwinGraph graph(mutator, seed, roots);
  for (int round = 0; round < 6; ++round) {
    for (int i = 0; i < roots; ++i) graph.grow();
    mutator.collect(round % 3 == 2);
    if (round % 3 != 0) REQUIRE(graph.compare() > static_cast<size_t>(roots) / 4);
  }
}

TEST_CASE("a full collection leaves exactly the live bytes, and new memory is zero") {
  Mutator mutator;
  collect_garbage(mutator.self);
  const uint64_t before = heap_usage().used;
  const Handle<Array> kept{mutator.self, mutator.make_array(mutator.known.bytes, 1012)};
  for (const int32_t length : {100, 5000, 20'000'000}) {
    for (int round = 0; round < 3; ++round) {
      auto* data = mutator.make_array(mutator.known.bytes, length)->data<char>();
      REQUIRE(std::string_view(data, length).find_first_not_of('\0') == std::string_view::npos);
      std::memset(data, 1, length);
      collect_garbage(mutator.self);
    }
  }
  CHECK(heap_usage().used == before + 1024);
}

TEST_CASE("overlapping references are copied in either direction") {
  const auto [from, to] = GENERATE(table<int, int>({{0, 3}, {3, 0}, {1, 2}, {20, 0}}));
  constexpr int kLength = 40, kCount = 19;
  Mutator mutator;
  const Handle<Array> array{mutator.self, mutator.make_array(mutator.known.array, kLength)};
  collect_garbage(mutator.self);
  for (int i = 0; i < kLength; ++i) {
    Object* node = mutator.make(mutator.known.node, i);
    array->set_element(i, node);
  }
  copy_references(array->data<Root>() + to, array->data<Root>() + from, kCount);
  mutator.allocate_until_collection();
  for (int i = 0; i < kLength; ++i) {
    CHECK(array->element(i)->get<int32_t>(kId) == (i >= to && i < to + kCount ? i - to + from : i));
  }
}

TEST_CASE("references are settled in order of strength") {
  const bool full = GENERATE(false, true);
  Mutator mutator;
  Thread& self = mutator.self;
  collect_garbage(self);
  const Handle<> live{self, mutator.make(mutator.known.node, 1)};
  Handle<> dying{self, mutator.make(mutator.known.node, 2)};
  const auto refer = [&](ClassKind kind, const Handle<>& referent) {
    Object* reference = mutator.make(mutator.known.make(kind, 32));
    reference->set(kLayout.referent, referent.get());
    return reference;
  };
  const auto referent = [](Object* reference) { return reference->get<Object*>(kLayout.referent); };
  const auto take_pending = [] {
    std::vector<Object*> list;
    for (Object* at = std::exchange(pending_references(), nullptr); at != nullptr;) {
      list.push_back(at);
      at = std::exchange(*at->slot<Root>(kLayout.discovered), nullptr);
    }
    return list;
  };
  const Handle<> weak_to_live{self, refer(ClassKind::weak_reference, live)};
  const Handle<> weak{self, refer(ClassKind::weak_reference, dying)};
  const Handle<> finalizer{self, refer(ClassKind::final_reference, dying)};
  const Handle<> phantom{self, refer(ClassKind::phantom_reference, dying)};
  RootPool weak_roots(RootPool::Strength::weak);
  const Root* weak_root = weak_roots.add(dying);
  dying.set(nullptr);

  mutator.collect(full);
  CHECK(referent(weak_to_live) == live.get());
  CHECK(referent(weak) == nullptr);
  REQUIRE(referent(finalizer) != nullptr);
  CHECK(referent(finalizer)->get<int32_t>(kId) == 2);
  CHECK(referent(phantom) == referent(finalizer));
  CHECK(weak_root->get() == referent(finalizer));
  CHECK(take_pending() == std::vector{finalizer.get(), weak.get()});

  finalizer->set(kLayout.referent, nullptr);
  mutator.collect(full);
  CHECK(referent(phantom) == nullptr);
  CHECK(weak_root->get() == nullptr);
  CHECK(take_pending() == std::vector{phantom.get()});
}

TEST_CASE("a lock keeps its depth and hash through inflation, collection and deflation") {
  const int depth = GENERATE(1, 3, 3000);
  Mutator mutator;
  Thread& self = mutator.self;
  const Handle<> object{self, mutator.make(mutator.known.node)};
  for (int i = 0; i < depth; ++i) monitor_enter(self, object);
  CHECK(lock_word::is_thin(object->lock_word) == (depth < 1000));
  const int32_t hash = identity_hash(self, object);
  CHECK(hash > 0);
  mutator.allocate_until_collection();
  int unlocked = 0;
  while (holds_lock(self, object) && monitor_exit(self, object)) ++unlocked;
  CHECK(unlocked == depth);
  CHECK_FALSE(monitor_exit(self, object));
  collect_garbage(self);
  CHECK(lock_word::is_hashed(object->lock_word));
  CHECK(identity_hash(self, object) == hash);
}

// Runs `body` on several attached threads at once.
template <typename Body>
void in_parallel(Thread& self, uint32_t count, Body body) {
  const NativeScope native(self);
  std::vector<std::thread> threads;
  threads.reserve(count);
  for (uint32_t id = 0; id < count; ++id) {
    threads.emplace_back([&, id] {
      Mutator mutator;
      body(mutator, id);
    });
  }
  for (std::thread& thread : threads) thread.join();
}

TEST_CASE("threads take turns through a monitor that collections move") {
  constexpr uint32_t kThreads = 4, kTurns = 500;
  Mutator main;
  const Handle<> counter{main.self, main.make(main.known.node)};
  const uint32_t collections = stats.collections;
  in_parallel(main.self, kThreads, [&](Mutator& mutator, uint32_t id) {
    Thread& self = mutator.self;
    for (uint32_t turn = 0; turn < kTurns; ++turn) {
      mutator.make_array(mutator.known.bytes, 30'000);
      monitor_enter(self, counter);
      while (counter->get<uint32_t>(kId) % kThreads != id && monitor_wait(self, counter, 0).ok()) {
      }
      counter->set(kId, counter->get<uint32_t>(kId) + 1);
      if (!monitor_notify(self, counter, true).ok() || !monitor_exit(self, counter)) return;
    }
  });
  CHECK(counter->get<uint32_t>(kId) == kThreads * kTurns);
  CHECK(stats.collections > collections);
}

TEST_CASE("nothing moves during a critical section") {
  Mutator main;
  const Handle<> object{main.self, main.make(main.known.node)};
  const Object* before = object;
  enter_critical_section(main.self);
  std::thread collector([] { collect_garbage(Mutator().self); });
  while (__atomic_load_n(&main.self.poll, __ATOMIC_RELAXED) == 0) std::this_thread::yield();
  {
    const NativeScope native(main.self);
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  // More than eden holds.
  for (int i = 0; i < 400; ++i) main.make_array(main.known.bytes, 100'000);
  CHECK(object.get() == before);
  leave_critical_section(main.self);
  {
    const NativeScope native(main.self);
    collector.join();
  }
  CHECK(object.get() != before);
}

TEST_CASE("eden grows while collecting is dear, and shrinks when it is cheap") {
  Sizing sizing(1024 * kMiB, 0);
  const uint32_t first = sizing.eden();
  const auto run = [&](int64_t pause) {
    // A byte is allocated every nanosecond.
    for (int i = 0; i < 50; ++i) sizing.after_young({16, sizing.eden(), pause}, {sizing.eden(), 0, 0}, 0);
  };
  run(10'000'000);
  CHECK(sizing.eden() == 26 * kMiB);
  run(1000);
  CHECK(sizing.eden() == first);
}

TEST_CASE("eden stays small while a program builds up its data") {
  Sizing sizing(1024 * kMiB, 0);
  const uint32_t first = sizing.eden();
  for (int i = 0; i < 5; ++i) sizing.after_young({16, first, 10'000'000}, {first, first, first}, 1);
  CHECK(sizing.eden() == first);
}

TEST_CASE("eden grows no faster than its pages are paid for") {
  Sizing sizing(1024 * kMiB, 0);
  const uint32_t first = sizing.eden();
  // A tenth of the time, but only a millisecond in all.
  for (int i = 0; i < 5; ++i) sizing.after_young({16, 2'000'000, 200'000}, {first, 0, 0}, 0);
  CHECK(sizing.eden() == first);
}

TEST_CASE("an idle heap shrinks once lightly and once fully, and a busy one never") {
  constexpr int64_t kSecond = 1000 * kNanosecondsPerMillisecond;
  using Events = std::vector<std::pair<int, Shrinking>>;
  IdleWatch watch;
  IdleWatch::Reading reading{.now = 0, .processor_time = 0, .collections = 1, .heap_bytes = uint64_t{200} * kMiB};
  const auto run_for_a_minute = [&](int64_t work_each_second) {
    Events events;
    for (int second = 0; second < 60; ++second) {
      reading.now += kSecond;
      reading.processor_time += work_each_second;
      if (const std::optional<Shrinking> due = watch.note(reading)) {
        events.emplace_back(second, *due);
        ++reading.collections;
      }
    }
    return events;
  };
  CHECK(run_for_a_minute(kSecond / 2).empty());
  CHECK(run_for_a_minute(kSecond / 100) == Events{{1, Shrinking::young}, {20, Shrinking::full}});
  CHECK(run_for_a_minute(0).empty());
  ++reading.collections;
  CHECK(run_for_a_minute(0).size() == 2);
}

TEST_CASE("eden makes room for large objects that die soon") {
  constexpr uint32_t kSize = 5 * kMiB;
  Sizing sizing(1024 * kMiB, 0);
  sizing.after_full({kSize, 1'000'000, 1'000'000}, 4 * kSize, 4 * kSize);
  CHECK(Sizing::is_large(kSize, sizing.eden()));
  CHECK(sizing.old() >= 5 * kSize);
  sizing.after_full({kSize, 1'000'000, 1'000'000}, 8 * kSize, kSize);
  for (int i = 0; i < 50; ++i) sizing.after_young({kSize, 1'000'000, 1000}, {sizing.eden(), 0, 0}, 0);
  CHECK_FALSE(Sizing::is_large(kSize, sizing.eden()));
}

TEST_CASE("the heap's ranges fit the address space that there is") {
  for (const uint32_t room : {128 * kMiB, 752 * kMiB, kHeapLimit}) {
    const uint32_t max_heap = largest_heap_within(UINT64_MAX, room);
    CHECK(space_sizes_for(max_heap).total() <= room);
    CHECK(max_heap >= room / 3);
  }
  CHECK(largest_heap_within(64 * kMiB, kHeapLimit) == 64 * kMiB);
}

}  // namespace
}  // namespace hexart
