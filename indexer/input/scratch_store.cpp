#include "indexer/input/scratch_store.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "common/error.hpp"
#include "common/io/environment.hpp"

namespace priorfix {

ScratchStore::ScratchStore() : folder_(environment("TMPDIR")) {
    if (folder_.empty()) folder_ = "/var/tmp";
    auto name = folder_ + "/priorfix-XXXXXX";
    const int descriptor = mkstemp(name.data());
    if (descriptor < 0) fail();
    unlink(name.c_str());  // It then goes with the process, however that ends.
    file_.reset(fdopen(descriptor, "w+"));
    if (!file_) fail();
}

StoredBytes ScratchStore::add(std::string_view bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) fail();
    size_ += bytes.size();
    return {size_ - bytes.size(), static_cast<std::uint32_t>(bytes.size())};
}

void ScratchStore::finish_adding() {
    if (std::fflush(file_.get()) != 0) fail();
}

std::string ScratchStore::read(StoredBytes bytes) const {
    std::string text(bytes.size, '\0');
    if (pread(fileno(file_.get()), text.data(), text.size(), static_cast<off_t>(bytes.offset)) != bytes.size) fail();
    return text;
}

void ScratchStore::fail() const {
    throw Error(Fault::system, "cannot keep a temporary copy in " + folder_ + ": " +
                                   std::generic_category().message(errno) + "; set TMPDIR to a folder with more room");
}

}  // namespace priorfix
