#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <thread>

#include "flow/job.hpp"
#include "support/fake_libraries.hpp"

namespace riffle::test {

using Files = std::map<std::string, std::string>;

// Counts the calls that reach a host's files, and can make one of them fail. It throws
// if a helper thread makes one.
struct Faults {
  uint64_t calls = 0;
  std::optional<uint64_t> failingCall;
  std::thread::id hostThread = std::this_thread::get_id();

  void count();
};

class MemoryFile final : public Sink {
 public:
  MemoryFile(std::string bytes, Faults& faults) : bytes(std::move(bytes)), faults_(faults) {}

  [[nodiscard]] uint64_t size() const override { return bytes.size(); }
  void read(uint64_t offset, std::span<char> into) override;
  void append(std::string_view more) override;
  void clear() override;

  std::string bytes;
  uint64_t* bytesRead = nullptr;

 private:
  Faults& faults_;
};

// Keeps each write apart, so that it throws if the core breaks Scratch's contract.
class MemoryScratch final : public Scratch {
 public:
  explicit MemoryScratch(Faults& faults) : faults_(faults) {}

  void write(uint64_t offset, std::string_view bytes) override;
  void read(uint64_t offset, std::span<char> into) override;

  void erase() override { pieces_.clear(); }

  [[nodiscard]] bool isEmpty() const { return pieces_.empty(); }

  uint64_t bytesWritten = 0;

 private:
  std::map<uint64_t, std::string> pieces_;
  Faults& faults_;
};

// The crew of every test. RIFFLE_TEST_HELPERS sets its size.
Crew& usualCrew();

// A host in memory. Its encodings come from the C library.
class TestHost final : public InputFiles, public Encodings {
 public:
  explicit TestHost(Files files) : files_(std::move(files)) {}

  Host with(const Budget& budget);

  std::unique_ptr<Source> open(size_t input, const std::string& file) override;
  std::string identify(size_t /*input*/, const std::string& file) override { return file; }
  std::optional<bool> hasCompanion(size_t /*input*/, const std::string& /*suffix*/) override {
    return false;
  }
  std::string detect(std::string_view sample) override;
  std::unique_ptr<Transcoder> decoder(const std::string& encoding) override;
  std::unique_ptr<Transcoder> encoder(const std::string& encoding) override;

  uint64_t inputBytesRead = 0;
  Faults faults;
  MemoryFile result{"", faults};
  MemoryScratch scratch{faults};
  FakeLibraries libraries;
  Shelves* shelves = nullptr;

 private:
  Files files_;
};

std::string encoded(std::string_view utf8, const std::string& encoding);

Budget usualBudget();

// Puts chunk edges, spills, multi-pass merges and overflowing groups into a few dozen rows.
Budget tinyBudget(size_t chunkBytes = 16);

}  // namespace riffle::test
