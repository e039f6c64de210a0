#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <zlib.h>

#include <filesystem>
#include <fstream>
#include <random>

#include "libdexfile/archive/jimage.h"
#include "runtime/launch/class_path.h"
#include "runtime/profile/profile_file.h"
#include "runtime/profile/profile_store.h"
#include "runtime/profile/profile_writer.h"
#include "runtime/profile/text_profile.h"
#include "tests/unit/environment.h"
#include "tests/unit/libdexfile/support.h"

namespace hexart {
namespace {

namespace fs = std::filesystem;
using Catch::Contains;
using dex::must;
using Buffer = std::vector<uint8_t>;
using Lines = std::vector<std::string>;

constexpr MethodName kDraw{"p/Shape", "draw", "(I)V"};

SavedProfile sample() {
  SavedProfile profile;
  for (const char* name : {"p/Shape", "p/Circle", "[Lp/Circle;"}) profile.add_class(name);
  SavedMethod& draw = profile.add_method(kDraw);
  draw.usage = usage::kHot | usage::kStartup;
  draw.code_hash = 0xdeadbeef;
  draw.invocations = 300;
  draw.back_edges = UINT32_MAX;
  draw.sites = {
      {0, SiteKind::branch, {200, 100}},
      {7, SiteKind::types, {1, 2}, {{profile.intern("p/Circle"), 50}, {profile.intern("p/Shape$$Lambda$1"), 9}}},
      {200, SiteKind::switch_cases, {0, 5, 0, 70000}},
      {70000, SiteKind::calls, {1}}};
  draw.failures = {{7, Speculation::not_null}, {7, Speculation::receiver_type}, {90, Speculation::handler_unused}};
  SavedMethod& listed = profile.add_method({"p/Circle", "<init>", "()V"});
  listed.usage = usage::kPostStartup;
  profile.add_inline_cache(listed, {"p/Shape", {"p/Circle"}, true});
  return profile;
}

SavedProfile with_methods(size_t count, std::string_view holder = "p/Many") {
  SavedProfile profile;
  for (size_t i = 0; i < count; ++i) profile.add_method({holder, fmt::format("m{}", i), "()V"}).code_hash = 1;
  return profile;
}

template <typename T>
void put(Buffer& out, T number) {
  for (size_t i = 0; i < sizeof number; ++i) out.push_back(static_cast<uint8_t>(uint64_t{number} >> 8 * i));
}
void put(Buffer& out, const Buffer& bytes) { out.insert(out.end(), bytes.begin(), bytes.end()); }
void put(Buffer& out, std::string_view text) { out.insert(out.end(), text.begin(), text.end()); }

template <typename... Parts>
Buffer join(const Parts&... parts) {
  Buffer out;
  (put(out, parts), ...);
  return out;
}

uint8_t u8(size_t number) { return static_cast<uint8_t>(number); }
uint16_t u16(size_t number) { return static_cast<uint16_t>(number); }
uint32_t u32(size_t number) { return static_cast<uint32_t>(number); }

Buffer unsealed(Buffer file) {
  file.resize(file.size() - sizeof(uint64_t));
  return file;
}
Buffer sealed(const Buffer& bytes) { return join(bytes, profile_format::checksum(bytes)); }

Buffer mutate(Buffer bytes, std::mt19937& random) {
  for (uint32_t edits = 1 + random() % 3; edits > 0 && !bytes.empty(); --edits) {
    const auto at = bytes.begin() + static_cast<ptrdiff_t>(random() % bytes.size());
    switch (random() % 8) {
      case 0: bytes.erase(at, bytes.end()); break;
      case 1: bytes.erase(at); break;
      case 2: *at = 0xff; break;
      case 3: *at = bytes[random() % bytes.size()]; break;
      default: *at ^= u8(1U << random() % 8); break;
    }
  }
  return bytes;
}

template <typename T>
std::string error_of(const Checked<T>& outcome) {
  REQUIRE_FALSE(outcome.ok());
  return outcome.error().message;
}

// Merging.

TEST_CASE("merging the same profile again changes nothing") {
  SavedProfile profile;
  profile.merge(sample());
  profile.merge(sample());
  CHECK(profile == sample());
}

TEST_CASE("merging takes the union, and the greater counts") {
  SavedProfile run;
  run.add_class("p/Square");
  run.add_class("p/Shape");
  run.add_extended_class("p/Square");
  SavedMethod& again = run.add_method(kDraw);
  again.usage = usage::kPostStartup;
  again.code_hash = 0xdeadbeef;
  again.invocations = 20;
  again.sites = {{0, SiteKind::branch, {1, 150}},
                 {3, SiteKind::calls, {4}},
                 {7, SiteKind::types, {0, 0}, {{run.intern("p/Square"), 60}, {run.intern("p/Circle"), 3}}}};
  again.failures = {{0, Speculation::never_reached}, {7, Speculation::not_null}};

  SavedProfile profile = sample();
  profile.merge(run);
  CHECK(fmt::to_string(fmt::join(profile.classes(), " ")) == "p/Shape p/Circle [Lp/Circle; p/Square");
  CHECK(profile.extended_classes().contains("p/Square"));
  const SavedMethod& draw = *profile.find(kDraw);
  CHECK(draw.usage == usage::kAll);
  CHECK(draw.invocations == 300);
  REQUIRE(draw.sites.size() == 5);
  CHECK(draw.sites[0] == SavedSite{0, SiteKind::branch, {200, 150}});
  CHECK(draw.sites[1] == SavedSite{3, SiteKind::calls, {4}});
  CHECK(draw.sites[2] ==
        SavedSite{7, SiteKind::types, {1, 2}, {{"p/Square", 60}, {"p/Circle", 50}, {"p/Shape$$Lambda$1", 9}}});
  CHECK(draw.failures.size() == 4);
}

TEST_CASE("changed code loses its counts, and a bare rule takes none away") {
  SavedProfile profile = sample();
  SavedProfile newer;
  newer.add_method(kDraw);
  profile.merge(newer);
  CHECK(profile == sample());

  newer.add_method(kDraw).code_hash = 5;
  newer.add_method(kDraw).invocations = 2;
  profile.merge(newer);
  CHECK(*profile.find(kDraw) == SavedMethod{kDraw, usage::kHot | usage::kStartup, {}, 5, 2});
}

TEST_CASE("a site keeps its commonest receivers") {
  SavedProfile profile;
  for (uint32_t count = 1; count <= 20; ++count) {
    SavedProfile run;
    run.add_method(kDraw).code_hash = 1;
    run.add_method(kDraw).sites = {{0, SiteKind::types, {0, 0}, {{run.intern(fmt::format("C{}", count)), count}}}};
    profile.merge(run);
  }
  const SavedSite& site = profile.find(kDraw)->sites.at(0);
  CHECK(site.receivers.size() == 8);
  CHECK(site.receivers.front() == SavedReceiver{"C20", 20});
  CHECK(site.counts[SavedSite::kOthers] == 12);
}

TEST_CASE("a profile is worth compiling again only when it has grown enough") {
  const SavedProfile compiled = with_methods(1000);
  CHECK(with_methods(1).growth_since({}).is_worth_compiling);
  CHECK_FALSE(SavedProfile().growth_since({}).is_worth_compiling);
  CHECK_FALSE(with_methods(1020).growth_since(compiled).is_worth_compiling);
  CHECK(with_methods(1021).growth_since(compiled).is_worth_compiling);

  SavedProfile later = with_methods(1000);
  SavedMethod& method = later.add_method({"p/Many", "m3", "()V"});
  method.invocations = 1'000'000;
  CHECK_FALSE(later.growth_since(compiled).is_worth_compiling);
  method.failures = {{1, Speculation::not_null}, {2, Speculation::not_null}};
  CHECK(later.growth_since(compiled).failures == 2);
  CHECK(later.growth_since(compiled).is_worth_compiling);
  CHECK_FALSE(later.growth_since(later).is_worth_compiling);
  method.code_hash = 2;
  CHECK(later.growth_since(compiled).methods == 1);
}

// Our format.

// Every release must go on reading this file. Never write it again.
TEST_CASE("the first version of the file format is read") {
  CHECK(must(read_profile_file(test::source_root() + "/tests/unit/runtime/data/version-1.prof")) == sample());
}

TEST_CASE("a profile survives its file") {
  SavedProfile profile = sample();
  profile.add_extended_class("p/Shape");
  CHECK(must(decode_profile(encode_profile(profile))) == profile);
  CHECK(profile.growth_since(sample()).failures == 1);
  CHECK(must(decode_profile(encode_profile({}))).empty());
}

TEST_CASE("what a later release adds is passed over") {
  const Buffer section = join(u32(99), u32(3), std::string_view("new"));
  Buffer file = join(unsealed(encode_profile(sample())), section);
  CHECK(must(decode_profile(sealed(file))) == sample());

  const std::string_view known = "not_null";
  *std::search(file.begin(), file.end(), known.begin(), known.end()) = 'h';
  CHECK(must(decode_profile(sealed(file))).find(kDraw)->failures.size() == 2);

  file[profile_format::kMagic.size()] = 2;
  CHECK(is_from_later_release(sealed(file)));
  CHECK_THAT(error_of(decode_profile(sealed(file))), Contains("version 2"));
}

TEST_CASE("any damage to a file is noticed") {
  const Buffer file = encode_profile(sample());
  for (size_t at = 0; at < file.size(); ++at) {
    Buffer damaged = file;
    damaged[at] ^= 4;
    REQUIRE_FALSE(decode_profile(damaged).ok());
    REQUIRE_FALSE(is_from_later_release(damaged));
    REQUIRE_FALSE(decode_profile(std::span(file).first(at)).ok());
  }
}

TEST_CASE("a forged file is refused, or is a profile like any other") {
  std::mt19937 random(1);
  const Buffer original = unsealed(encode_profile(sample()));
  size_t accepted = 0;
  for (int round = 0; round < 5000; ++round) {
    const Checked<SavedProfile> forged = decode_profile(sealed(mutate(original, random)));
    if (!forged.ok()) continue;
    ++accepted;
    SavedProfile merged = sample();
    merged.merge(forged.value());
    write_text_profile(merged, {});
    REQUIRE(must(decode_profile(encode_profile(merged))) == merged);
  }
  CHECK(accepted > 100);
}

// The store.

class Scratch {
 public:
  Scratch() : folder_(fs::temp_directory_path() / "hexart-profiles-XXXXXX") {
    REQUIRE(mkdtemp(folder_.data()) != nullptr);
  }
  ~Scratch() { fs::remove_all(folder_); }

  ProfileStore store() const { return ProfileStore(folder_); }
  std::string path(std::string_view name) const { return fmt::format("{}/{}", folder_, name); }
  std::string add(const SavedProfile& profile) const { return must(store().add_pending(encode_profile(profile))); }
  ptrdiff_t file_count() const { return std::distance(fs::directory_iterator(folder_), {}); }

 private:
  std::string folder_;
};

TEST_CASE("a store merges its pending files in order") {
  const Scratch scratch;
  CHECK(must(scratch.store().read()).empty());
  CHECK(must(ProfileStore(scratch.path("missing")).read()).empty());
  SavedProfile changed;
  changed.add_method(kDraw).code_hash = 5;
  scratch.add(sample());
  scratch.add(changed);
  CHECK(scratch.store().has_pending());
  const SavedProfile before = must(scratch.store().read());
  CHECK(before.find(kDraw)->code_hash == 5);
  CHECK(must(scratch.store().merge()) == before);
  CHECK_FALSE(scratch.store().has_pending());
  CHECK(must(scratch.store().read()) == before);
}

TEST_CASE("a store is full until it is merged") {
  const Scratch scratch;
  for (size_t i = 0; i < ProfileStore::kMaxPendingFiles; ++i) {
    REQUIRE_FALSE(scratch.store().is_full());
    scratch.add(sample());
  }
  CHECK(scratch.store().is_full());
  must(scratch.store().merge());
  CHECK_FALSE(scratch.store().is_full());
}

TEST_CASE("damaged and abandoned files cost a store nothing else") {
  const Scratch scratch;
  scratch.add(sample());
  must(scratch.store().merge());
  fs::resize_file(scratch.path("profile"), 40);
  fs::resize_file(scratch.add(with_methods(3)), 0);
  std::ofstream(scratch.path("profile.1.unfinished")) << "hex";
  const std::string abandoned = scratch.path("profile.run-0.1.unfinished");
  std::ofstream(abandoned) << "hex";
  CHECK(must(scratch.store().merge()) == sample());
  CHECK(must(read_profile_file(scratch.path("profile"))) == sample());
  CHECK(scratch.file_count() == 3);
  fs::last_write_time(abandoned, fs::last_write_time(abandoned) - std::chrono::hours(1));
  must(scratch.store().merge());
  CHECK(scratch.file_count() == 2);
}

TEST_CASE("a later release's profile is left alone") {
  const Scratch scratch;
  Buffer file = unsealed(encode_profile(sample()));
  file[profile_format::kMagic.size()] = 2;
  fs::rename(must(scratch.store().add_pending(sealed(file))), scratch.path("profile"));
  scratch.add(with_methods(1));
  CHECK_THAT(error_of(scratch.store().merge()), Contains("version 2"));
  CHECK(fs::file_size(scratch.path("profile")) == sealed(file).size());
}

TEST_CASE("a merge that cannot write loses nothing") {
  const Scratch scratch;
  scratch.add(sample());
  must(scratch.store().merge());
  scratch.add(with_methods(100));
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit small{100, usual.rlim_max};
  setrlimit(RLIMIT_FSIZE, &small);
  const Checked<SavedProfile> outcome = scratch.store().merge();
  setrlimit(RLIMIT_FSIZE, &usual);
  CHECK_THAT(error_of(outcome), Contains("cannot write"));
  CHECK(scratch.file_count() == 3);
  CHECK(must(scratch.store().merge()).methods().size() == 102);
}

TEST_CASE("processes that merge at once, and are killed, lose nothing") {
  const Scratch scratch;
  constexpr size_t kRounds = 12, kMethods = 50;
  std::mt19937 random(1);
  for (size_t round = 0; round < kRounds; ++round) {
    pid_t children[2];
    for (pid_t& child : children) {
      child = fork();
      REQUIRE(child >= 0);
      if (child != 0) continue;
      const SavedProfile addition = sample();
      while (scratch.store().merge(&addition).ok()) continue;
      _exit(1);
    }
    scratch.add(with_methods(kMethods, fmt::format("Round{}", round)));
    usleep(random() % 10'000);
    for (const pid_t child : children) {
      int status = 0;
      kill(child, SIGKILL);
      waitpid(child, &status, 0);
      CHECK(WIFSIGNALED(status));
    }
  }
  const SavedProfile addition = sample();
  CHECK(must(scratch.store().merge(&addition)).methods().size() == kRounds * kMethods + 2);
  CHECK(scratch.file_count() == 2);
}

// ART's formats.

const ProfiledProgram& hello() {
  static const ClassPath class_path = must(ClassPath::open(test::source_root() + "/docs/examples/hello/hello.dex"));
  static const dex::JImage jdk = must(dex::JImage::open(test::jdk_home() + "/lib/modules"));
  static const ProfiledProgram program{&class_path, &jdk};
  return program;
}

constexpr std::string_view kMain = "LHello;->main([Ljava/lang/String;)V";

Checked<ImportedProfile> load(const Buffer& bytes, const ProfiledProgram& program = hello()) {
  return import_profile(dex::Bytes(bytes), "in", program);
}

std::string rewritten(const Buffer& bytes, const ProfiledProgram& program = hello()) {
  return write_text_profile(must(load(bytes, program)).profile, program);
}
std::string rewritten(std::string_view text, const ProfiledProgram& program = hello()) {
  return rewritten(join(text), program);
}

constexpr std::string_view kRules = R"(Lp/C;
[[I
HSPLp/C;->a(I[J)Lp/C;
SLp/C;-><init>()V+Lp/D;,Lp/E;
HPLp/C;->b()V+]Lp/I;Lp/D;,[Lp/E;]Lp/J;megamorphic_types]Lp/K;missing_types
)";

TEST_CASE("text rules are written as they were read") {
  CHECK(rewritten(kRules, {}) ==
        "Lp/C;\n[[I\nHSPLp/C;->a(I[J)Lp/C;\nSLp/C;-><init>()V+Lp/D;,Lp/E;\n"
        "HPLp/C;->b()V+]Lp/I;Lp/D;,[Lp/E;]Lp/J;megamorphic_types]Lp/K;megamorphic_types\n");
  CHECK(rewritten("{com.app}PSLp/C;->a()V\nLp/C;->b()V\nHLp/C;->a()V", {}) == "HSPLp/C;->a()V\nHLp/C;->b()V\n");
  CHECK(rewritten("HLp/C;->a()V+]LI;LA;,LB;,LC;,LD;,LE;", {}) == "HLp/C;->a()V+]LI;megamorphic_types\n");
}

TEST_CASE("text is read as editors save it") {
  using namespace std::string_view_literals;
  const std::string_view text =
      GENERATE("\xef\xbb\xbfLA;\r\nLB;\r\n"sv, "LA;\rLB;"sv, "# Title\n\n  LA;\t# why\n \nLB; \n"sv,
               "\xff\xfeL\0A\0;\0\r\0\n\0L\0B\0;\0"sv, "\xfe\xff\0L\0A\0;\0\n\0L\0B\0;"sv);
  CHECK(rewritten(text, {}) == "LA;\nLB;\n");
  CHECK(must(load(join("L\xf0\x9f\x98\x80;"sv), {})).profile.classes()[0] == "\xed\xa0\xbd\xed\xb8\x80");
}

TEST_CASE("a malformed rule is an error with its line") {
  const std::string rule =
      GENERATE("com.example.Main", "Lp/C", "XLp/C;->a()V", "HLp/C;->a", "HLp/C;->()V", "HLp/C;->a(Q)V", "HLp/C;->a()",
               "HLp/C;->a()VV", "HLp/C;->a()V+p/D", "HLp/C;->a()V+]", "{Lp/C;", "HS");
  CHECK_THAT(error_of(load(join(std::string_view("LA;\r\n\r\n" + rule)), {})), Contains("in:3: ") && Contains(rule));
}

TEST_CASE("globs follow Gradle's rules") {
  CHECK(matches_glob("Lp/*;", "Lp/C$1;"));
  CHECK_FALSE(matches_glob("Lp/*;", "Lp/q/C;"));
  CHECK_FALSE(matches_glob("Lp/*", "Lp/C;"));
  CHECK(matches_glob("Lp/**", "Lp/q/C;"));
  CHECK(matches_glob("L**/C?;", "Lp/q/C\xc3\xa9;"));
  CHECK_FALSE(matches_glob("Lp?C;", "Lp/C;"));
  CHECK_FALSE(matches_glob("LC?;", "LC;"));
  std::string hostile;
  while (hostile.size() < 300) hostile += "**a";
  CHECK_FALSE(matches_glob(hostile + "b", std::string(300, 'a')));
}

TEST_CASE("rules are matched against the program") {
  CHECK(rewritten("SPL**->**(**)**") == fmt::format("SP{}\n", kMain));
  CHECK(rewritten("LH*;\nHLHello;->m??n(**)*") == fmt::format("LHello;\nH{}\n", kMain));
  CHECK(rewritten("SLHello;->*") == fmt::format("LHello;\nS{}\n", kMain));
  CHECK(rewritten("HLHello;->hashCode()I") == "HLjava/lang/Object;->hashCode()I\n");
  CHECK(rewritten("HLHello$$Lambda$2;->run()V") == "HLHello$$Lambda$2;->run()V\n");
  CHECK_THAT(error_of(load(join(std::string_view("L**;")), {})), Contains("class path"));

  const std::string_view rules =
      "LHello;\nLGone;\n[LGone;\nHLHello;->main()V\nHLHello;-><init>()V\nLp/**;\nLjava/util/List;";
  CHECK(must(load(join(rules))).unmatched ==
        Lines{"in:2: LGone;", "in:3: [LGone;", "in:4: HLHello;->main()V", "in:5: HLHello;-><init>()V", "in:6: Lp/**;"});
}

// In hello.dex: Hello.main is the first of two methods, and calls println at pc 4.
constexpr uint32_t kMethodIds = 2, kTypeIds = 7, kCallPc = 4;
constexpr uint32_t kHelloType = 0, kPrintStreamType = 1;

uint32_t hello_checksum() { return hello().class_path->entries()[0]->dex_files[0]->checksum(); }

Buffer deflated(const Buffer& bytes) {
  uLongf size = compressBound(bytes.size());
  Buffer out(size);
  compress(out.data(), &size, bytes.data(), bytes.size());
  out.resize(size);
  return out;
}

Buffer art_header(std::string_view version) { return join(std::string_view("pro"), u8(0), version, u8(0)); }

Buffer body_010(uint32_t checksum) {
  const Buffer methods = join(u16(0), u16(1), u16(kCallPc), u8(1), u8(0), u8(1), u16(kPrintStreamType));
  const uint8_t startup_and_post_startup = 0b10'01;
  return join(u16(3), u16(1), u32(methods.size()), checksum, kMethodIds, std::string_view("key"), methods,
              u16(kHelloType), startup_and_post_startup);
}

Buffer file_010(const Buffer& body) {
  const Buffer packed = deflated(body);
  return join(art_header("010"), u8(1), u32(body.size()), u32(packed.size()), packed);
}

Buffer file_015(uint32_t checksum, bool is_compressed) {
  const Buffer methods = join(u16(usage::kHot | usage::kPostStartup), u8(0b01), u16(0), u16(1), u16(kCallPc), u8(2),
                              u16(kPrintStreamType), u16(kTypeIds - kPrintStreamType));
  const std::pair<uint32_t, Buffer> sections[] = {
      {0, join(u16(1), checksum, kTypeIds, kMethodIds, u16(3), std::string_view("key"))},
      {3, join(u16(0), u32(methods.size()), methods)},
      {4, join(std::string_view("unknown"))},
      {2, join(u16(0), u16(2), u16(kHelloType), u16(kTypeIds))},
      {1, join(u16(1), u16(7), std::string_view("LOther;"))}};
  Buffer header = join(art_header("015"), u32(std::size(sections)));
  const size_t start = header.size() + 16 * std::size(sections);
  Buffer contents;
  for (const auto& [type, plain] : sections) {
    const Buffer stored = is_compressed ? deflated(plain) : plain;
    put(header, join(type, u32(start + contents.size()), u32(stored.size()), u32(is_compressed ? plain.size() : 0)));
    put(contents, stored);
  }
  return join(header, contents);
}

TEST_CASE("binary version 010 is read") {
  CHECK(rewritten(file_010(body_010(hello_checksum()))) ==
        fmt::format("LHello;\nHS{}+]Ljava/io/PrintStream;Ljava/io/PrintStream;\n"
                    "PLjava/io/PrintStream;->println(Ljava/lang/String;)V\n",
                    kMain));
}

TEST_CASE("binary version 015 is read") {
  CHECK(rewritten(file_015(hello_checksum(), GENERATE(false, true))) ==
        fmt::format("LHello;\nLOther;\nHP{}+]Ljava/io/PrintStream;Ljava/io/PrintStream;,LOther;\n", kMain));
}

TEST_CASE("a binary profile says nothing of other dex files") {
  const ImportedProfile imported = must(load(GENERATE(file_010(body_010(0x1234)), file_015(0x1234, true))));
  CHECK(imported.profile.empty());
  CHECK(imported.unmatched == Lines{"in: all rules for \"key\": no dex file has the checksum 00001234"});
  CHECK_THAT(error_of(load(join(art_header("005")))), Contains("version is 005"));
}

TEST_CASE("damaged profiles of ART's are refused or read") {
  std::mt19937 random(1);
  const Buffer text = join(kRules, std::string_view("HSL**->m?i*(**)V\nLHello;->*\n"));
  size_t refused = 0;
  constexpr size_t kRounds = 2000;
  for (size_t round = 0; round < kRounds; ++round) {
    for (const Buffer& file : {file_010(mutate(body_010(hello_checksum()), random)),
                               mutate(file_015(hello_checksum(), false), random), mutate(text, random)}) {
      const Checked<ImportedProfile> outcome = load(file);
      if (outcome.ok()) {
        write_text_profile(outcome.value().profile, hello());
      } else {
        REQUIRE(outcome.error().message.starts_with("in:"));
        ++refused;
      }
    }
  }
  CHECK(refused > kRounds);
  CHECK(refused < 3 * kRounds);
}

}  // namespace
}  // namespace hexart
