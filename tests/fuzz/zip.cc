// Archives, and their entries as manifests.

#include "libdexfile/archive/zip.h"

#include "libdexfile/base/check.h"
#include "runtime/launch/manifest.h"
#include "tests/fuzz/support.h"

void hexart::fuzzing::fuzz(Input input) {
  const Checked<dex::Zip> opened = dex::Zip::open(dex::Bytes::borrow(input), "input");
  if (!opened.ok()) return;
  const dex::Zip& archive = opened.value();
  for (const dex::Zip::Entry& entry : archive.entries()) {
    HEXART_CHECK(archive.find(entry.name) != nullptr);
    const Checked<dex::Bytes> bytes = archive.read(entry);
    if (!bytes.ok()) continue;
    HEXART_CHECK(bytes.value().size() == entry.size);
    const Manifest manifest(bytes.value().text());
    touch(manifest.package_attribute("p", "Sealed").value_or(""));
    static_cast<void>(manifest.ever_enables("Sealed"));
  }
  // With no data beside it, a sound directory may look like a bomb.
  const Checked<dex::Zip> repaired = dex::Zip::open(dex::Bytes(archive.standard_directory()), "directory");
  HEXART_CHECK(repaired.ok() || repaired.error().message.find("zip bomb") != std::string::npos);
}
