#include "indexer/sources/stackexchange/row_store.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "common/error.hpp"
#include "common/io/environment.hpp"

namespace priorfix::stackexchange {

RowStore::RowStore() : folder_(environment("TMPDIR")) {
    if (folder_.empty()) folder_ = "/var/tmp";
    auto name = folder_ + "/priorfix-XXXXXX";
    const int descriptor = mkstemp(name.data());
    if (descriptor < 0) fail();
    unlink(name.c_str());  // It then goes with the process, however that ends.
    file_.reset(fdopen(descriptor, "w+"));
    if (!file_) fail();
}

StoredRow RowStore::add(std::string_view row) {
    if (std::fwrite(row.data(), 1, row.size(), file_.get()) != row.size()) fail();
    size_ += row.size();
    return {size_ - row.size(), static_cast<std::uint32_t>(row.size())};
}

void RowStore::finish_adding() {
    if (std::fflush(file_.get()) != 0) fail();
}

std::string RowStore::read(StoredRow row) const {
    std::string text(row.size, '\0');
    if (pread(fileno(file_.get()), text.data(), text.size(), static_cast<off_t>(row.offset)) != row.size) fail();
    return text;
}

void RowStore::fail() const {
    throw Error(Fault::system, "cannot keep the dump's rows in " + folder_ + ": " +
                                   std::generic_category().message(errno) +
                                   "; set TMPDIR to a folder with as much room as the dump takes unpacked");
}

}  // namespace priorfix::stackexchange
