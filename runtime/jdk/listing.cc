// Debian's 32-bit JDKs list a folder with the C library's old `readdir`, which fails if an inode number or an offset
// needs more than 32 bits. Offsets do under qemu-user on ext4, and inodes on large file systems. The JDK wants only the
// names, so the executable exports a version that cuts the numbers short.

#include <dirent.h>

#include <cstdint>
#include <cstring>

#if __SIZEOF_POINTER__ == 4

// The old record has two 32-bit numbers where the new one has its offset, and the same fields after them.
extern "C" [[gnu::visibility("default")]] void* read_narrow_entry(DIR* folder) {
  dirent64* entry = readdir64(folder);
  if (entry == nullptr) return nullptr;
  const uint32_t numbers[] = {static_cast<uint32_t>(entry->d_ino), static_cast<uint32_t>(entry->d_off)};
  return std::memcpy(&entry->d_off, numbers, sizeof numbers);
}

#ifdef __arm__
asm(".symver read_narrow_entry, readdir@@GLIBC_2.4");
#else
asm(".symver read_narrow_entry, readdir@@GLIBC_2.0");
#endif

#endif
