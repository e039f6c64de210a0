// The C++ that compiled code calls directly. entrypoints.def says what each does.
#pragma once

#include <cstdint>

namespace hexart {

// What a leaf answers to arguments that it leaves to the JDK's method, which can then start from the beginning.
constexpr int32_t kLeafRefused = INT32_MIN;

// A 32-bit argument may have anything in the upper half of its register, so references come as addresses.
namespace leaf {

uint32_t is_subtype(uint32_t klass, uint32_t supertype);
void record_type(uint32_t profile, uint32_t klass);
void record_handler(uint32_t method, uint32_t pc);
float float_remainder(float dividend, float divisor);
double double_remainder(double dividend, double divisor);
void copy_bytes(uint32_t source, uint32_t source_offset, uint32_t target, uint32_t target_offset, uint32_t bytes);
void copy_references(uint32_t source, uint32_t source_index, uint32_t target, uint32_t target_index, uint32_t count);
void fill_bytes(uint32_t array, uint32_t offset, uint32_t bytes, int32_t value);
void copy_memory(uint32_t source, int64_t source_offset, uint32_t target, int64_t target_offset, int64_t bytes);
void copy_fields(uint32_t source, uint32_t target, uint32_t size);
void relax();
int64_t nano_time();
int64_t time_millis();
double math_function(double a, double b, uint32_t function);

int64_t long_divide(int64_t dividend, int64_t divisor);
int64_t long_remainder(int64_t dividend, int64_t divisor);
uint64_t long_divide_unsigned(uint64_t dividend, uint64_t divisor);
uint64_t long_remainder_unsigned(uint64_t dividend, uint64_t divisor);
float long_to_float(int64_t value);
double long_to_double(int64_t value);
int64_t double_to_long(double value);
uint64_t atomic_load_long(uint32_t address);
uint64_t atomic_exchange_long(uint32_t address, uint64_t value);
uint64_t atomic_add_long(uint32_t address, uint64_t addend);
uint64_t atomic_compare_exchange_long(uint32_t address, uint64_t value, uint64_t expected);

int32_t try_array_copy(uint32_t source, int32_t source_index, uint32_t target, int32_t target_index, int32_t count);
int32_t find_mismatch(uint32_t a, int64_t a_offset, uint32_t b, int64_t b_offset, int32_t count, int32_t log2_size);
int32_t has_negative_byte(uint32_t bytes, int32_t index, int32_t count);
int32_t are_bytes_equal(uint32_t a, uint32_t b);
int32_t compare_latin1(uint32_t a, uint32_t b);
int32_t compare_utf16(uint32_t a, uint32_t b);
int32_t hash_latin1(uint32_t text);
int32_t find_latin1_char(uint32_t text, int32_t character, int32_t from, int32_t end);
int32_t find_latin1_text(uint32_t text, int32_t length, uint32_t wanted, int32_t wanted_length, int32_t from);
int32_t find_utf16_char(uint32_t text, int32_t character, int32_t from, int32_t end);
int32_t find_utf16_text(uint32_t text, int32_t length, uint32_t wanted, int32_t wanted_length, int32_t from);
int32_t find_latin1_in_utf16(uint32_t text, int32_t length, uint32_t wanted, int32_t wanted_length, int32_t from);
int32_t encode_latin1(uint32_t source, int32_t source_index, uint32_t target, int32_t target_index, int32_t count);
int32_t encode_ascii(uint32_t source, int32_t source_index, uint32_t target, int32_t target_index, int32_t count);
int32_t inflate_latin1(uint32_t source, int32_t source_index, uint32_t target, int32_t target_index, int32_t count);
int32_t compress_to_latin1(uint32_t source, int32_t source_index, uint32_t target, int32_t target_index, int32_t count);
int32_t copy_utf16(uint32_t source, int32_t begin, int32_t end, uint32_t target, int32_t target_index);

int32_t multiply_ints(uint32_t x, int32_t x_count, uint32_t y, int32_t y_count, uint32_t product);
int32_t multiply_montgomery(uint32_t x, uint32_t y, uint32_t modulus, int32_t count, int64_t inverse, uint32_t product);
uint32_t update_crc32(uint32_t crc, uint32_t base, int64_t offset, int32_t count);
uint32_t update_adler32(uint32_t sum, uint32_t base, int64_t offset, int32_t count);
uint32_t add_byte_to_crc32(uint32_t crc, uint32_t value);
uint32_t add_byte_to_adler32(uint32_t sum, uint32_t value);

// What this processor has of the instructions that the functions below need. Each includes those before it.
enum class Extension : uint8_t { none, ciphers, digests };
bool has_extension(Extension extension);

int32_t aes_transform(uint32_t source, int32_t source_index, int32_t count, uint32_t target, int32_t target_index,
                      uint32_t key, uint32_t encrypts);
int32_t aes_chain(uint32_t source, int32_t source_index, int32_t count, uint32_t target, int32_t target_index,
                  uint32_t key, uint32_t encrypts, uint32_t previous);
int32_t aes_count(uint32_t source, int32_t source_index, int32_t count, uint32_t target, int32_t target_index,
                  uint32_t key, uint32_t counter, uint32_t pad, int32_t used);
int32_t ghash_blocks(uint32_t data, int32_t index, int32_t blocks, uint32_t state, uint32_t subkey);
int32_t sha1_block(uint32_t data, int32_t index, uint32_t state);
int32_t sha256_block(uint32_t data, int32_t index, uint32_t state, uint32_t constants);
int64_t update_crc32c(uint32_t crc, uint32_t base, int64_t offset, int32_t count);
int32_t base64_encode(uint32_t source, int32_t begin, int32_t end, uint32_t target, int32_t target_index,
                      uint32_t is_for_urls);
int32_t base64_decode(uint32_t source, int32_t begin, int32_t end, uint32_t target, int32_t target_index,
                      uint32_t is_for_urls);

}  // namespace leaf
}  // namespace hexart
