// Intrinsics for ciphers, digests, checksums and Base64. Each hands a method's arguments, and some of the receiver's
// fields, to a leaf function.
#include <algorithm>

#include "compiler/build/intrinsics.h"
#include "compiler/target/target.h"
#include "runtime/code/leaf_functions.h"

namespace hexart::compiler {
namespace {

using leaf::Extension;

constexpr std::string_view kAesClass = "com/sun/crypto/provider/AESCrypt";
constexpr int32_t kAesBlockSize = 16;

// Declared or inherited; null if there is none.
const Field* field_named(const Class* klass, std::string_view name) {
  while (klass != nullptr && klass->declared_field(name) == nullptr) klass = klass->super;
  return klass != nullptr ? klass->declared_field(name) : nullptr;
}

// The fields are the JDK's private matter, so an update may have renamed them. Nothing says what another machine has.
bool is_possible(const IntrinsicCall& call, Extension extension, std::initializer_list<std::string_view> fields = {}) {
  const auto exists = [&](std::string_view name) { return field_named(call.callee->holder, name) != nullptr; };
  return call.may_guard() && &call.method.compilation().target == &host_target() && leaf::has_extension(extension) &&
         std::all_of(fields.begin(), fields.end(), exists);
}

Node* own_field(const IntrinsicCall& call, std::string_view name) {
  const Field* field = field_named(call.callee->holder, name);
  return call.method.load_field(field,
                                field->is_static() ? call.b.meta(call.environment.static_address(field)) : call[0]);
}

// AES.

template <bool kEncrypts>
IntrinsicResult aes_block(const IntrinsicCall& call) {
  if (!is_possible(call, Extension::ciphers, {"K"})) return std::nullopt;
  call.require_leaf(LeafFunction::aes_transform, {call[1], call[2], call.b.i32(kAesBlockSize), call[3], call[4],
                                                  own_field(call, "K"), call.b.i32(kEncrypts)});
  return nullptr;
}

// For a mode of operation: the key of its cipher, which must be AES. Null if that cannot be had.
Node* embedded_key(const IntrinsicCall& call, std::initializer_list<std::string_view> fields) {
  const Class* aes = call.environment.find_boot_class(kAesClass);
  const Field* key = field_named(aes, "K");
  if (key == nullptr || !is_possible(call, Extension::ciphers, fields)) return nullptr;
  Node* cipher = call.require_non_null(own_field(call, "embeddedCipher"));
  Node* is_aes = call.method.compare(Cond::eq, call.method.class_of(cipher), call.method.class_constant(aes));
  return call.method.load_field(
      key, call.method.guard(is_aes, Reason::intrinsic, cipher, {call.environment.name(aes), true, true}));
}

template <bool kEncrypts>
IntrinsicResult aes_code_book(const IntrinsicCall& call) {
  Node* key = embedded_key(call, {});
  if (key == nullptr) return std::nullopt;
  return call.require_leaf(LeafFunction::aes_transform,
                           {call[1], call[2], call[3], call[4], call[5], key, call.b.i32(kEncrypts)});
}

template <bool kEncrypts>
IntrinsicResult aes_chain(const IntrinsicCall& call) {
  Node* key = embedded_key(call, {"r"});
  if (key == nullptr) return std::nullopt;
  return call.require_leaf(LeafFunction::aes_chain, {call[1], call[2], call[3], call[4], call[5], key,
                                                     call.b.i32(kEncrypts), own_field(call, "r")});
}

IntrinsicResult aes_count(const IntrinsicCall& call) {
  Node* key = embedded_key(call, {"counter", "encryptedCounter", "used"});
  if (key == nullptr) return std::nullopt;
  Node* used = call.require_leaf(LeafFunction::aes_count,
                                 {call[1], call[2], call[3], call[4], call[5], key, own_field(call, "counter"),
                                  own_field(call, "encryptedCounter"), own_field(call, "used")});
  call.b.store(field_access(call.environment, field_named(call.callee->holder, "used")), call[0], nullptr, used);
  return call[3];
}

// Digests.

IntrinsicResult ghash(const IntrinsicCall& call) {
  if (!is_possible(call, Extension::ciphers)) return std::nullopt;
  return call.result(call.require_leaf(LeafFunction::ghash_blocks, call.arguments));
}

IntrinsicResult sha1(const IntrinsicCall& call) {
  if (!is_possible(call, Extension::digests, {"state"})) return std::nullopt;
  return call.result(call.require_leaf(LeafFunction::sha1_block, {call[1], call[2], own_field(call, "state")}));
}

IntrinsicResult sha256(const IntrinsicCall& call) {
  if (!is_possible(call, Extension::digests, {"state", "ROUND_CONSTS"})) return std::nullopt;
  return call.result(call.require_leaf(LeafFunction::sha256_block,
                                       {call[1], call[2], own_field(call, "state"), own_field(call, "ROUND_CONSTS")}));
}

// Checksums. They take the sum so far, an array or an address, and an index. Their callers have checked the range.

std::pair<Node*, Node*> start_of_bytes(const IntrinsicCall& call) {
  Builder& b = call.b;
  const bool is_array = call[1]->type() == Type::Ref;
  Node* first = is_array ? b.i64(element_access(MemoryType::I8).offset) : call[1];
  return {is_array ? call[1] : b.null(), call.fold(b.add(call.fold(b.convert(Type::I64, call[2])), first))};
}

template <LeafFunction kLeaf>
IntrinsicResult checksum(const IntrinsicCall& call) {
  const auto [base, offset] = start_of_bytes(call);
  return call_leaf(call.b, kLeaf, {call[0], base, offset, call[3]}, kKeepsMemory);
}

template <LeafFunction kLeaf>
IntrinsicResult checksum_of_byte(const IntrinsicCall& call) {
  return call_leaf(call.b, kLeaf, {call[0], call[1]}, kKeepsMemory);
}

IntrinsicResult crc32c(const IntrinsicCall& call) {
  if (!is_possible(call, Extension::ciphers)) return std::nullopt;
  const auto [base, offset] = start_of_bytes(call);
  Node* count = call.fold(call.b.sub(call[3], call[2]));
  return call.b.convert(Type::I32,
                        call.require_leaf(LeafFunction::update_crc32c, {call[0], base, offset, count}, kKeepsMemory));
}

template <LeafFunction kLeaf>
IntrinsicResult base64(const IntrinsicCall& call) {
  if (!is_possible(call, Extension::ciphers)) return std::nullopt;
  return call.result(call.require_leaf(kLeaf, call.arguments.subspan(1, 6)));
}

constexpr Intrinsic kIntrinsics[] = {
    {kAesClass, "implEncryptBlock", "([BI[BI)V", aes_block<true>},
    {kAesClass, "implDecryptBlock", "([BI[BI)V", aes_block<false>},
    {"com/sun/crypto/provider/ElectronicCodeBook", "implECBEncrypt", "([BII[BI)I", aes_code_book<true>},
    {"com/sun/crypto/provider/ElectronicCodeBook", "implECBDecrypt", "([BII[BI)I", aes_code_book<false>},
    {"com/sun/crypto/provider/CipherBlockChaining", "implEncrypt", "([BII[BI)I", aes_chain<true>},
    {"com/sun/crypto/provider/CipherBlockChaining", "implDecrypt", "([BII[BI)I", aes_chain<false>},
    {"com/sun/crypto/provider/CounterMode", "implCrypt", "([BII[BI)I", aes_count},
    {"com/sun/crypto/provider/GHASH", "processBlocks", "([BII[J[J)V", ghash},
    {"sun/security/provider/SHA", "implCompress0", "([BI)V", sha1},
    {"sun/security/provider/SHA2", "implCompress0", "([BI)V", sha256},
    {"java/util/zip/CRC32", "update", "(II)I", checksum_of_byte<LeafFunction::add_byte_to_crc32>},
    {"java/util/zip/CRC32", "updateBytes0", "(I[BII)I", checksum<LeafFunction::update_crc32>},
    {"java/util/zip/CRC32", "updateByteBuffer0", "(IJII)I", checksum<LeafFunction::update_crc32>},
    {"java/util/zip/Adler32", "update", "(II)I", checksum_of_byte<LeafFunction::add_byte_to_adler32>},
    {"java/util/zip/Adler32", "updateBytes", "(I[BII)I", checksum<LeafFunction::update_adler32>},
    {"java/util/zip/Adler32", "updateByteBuffer", "(IJII)I", checksum<LeafFunction::update_adler32>},
    {"java/util/zip/CRC32C", "updateBytes", "(I[BII)I", crc32c},
    {"java/util/zip/CRC32C", "updateDirectByteBuffer", "(IJII)I", crc32c},
    {"java/util/Base64$Encoder", "encodeBlock", "([BII[BIZ)V", base64<LeafFunction::base64_encode>},
    {"java/util/Base64$Decoder", "decodeBlock", "([BII[BIZZ)I", base64<LeafFunction::base64_decode>},
};

}  // namespace

std::span<const Intrinsic> crypto_intrinsics() { return kIntrinsics; }

}  // namespace hexart::compiler
