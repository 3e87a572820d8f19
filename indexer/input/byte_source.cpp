#include "indexer/input/byte_source.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <clocale>
#include <exception>
#include <memory>
#include <utility>

#include "common/error.hpp"
#include "common/limits.hpp"
#include "common/text/strings.hpp"
#include "indexer/input/gzip.hpp"

namespace priorfix {
namespace {

/// One layer of packing: an archive, a compressed file or a plain one.
class Unpacker {
public:
    Unpacker(std::string name, const ByteSource& bytes) : name_(std::move(name)), bytes_(without_gzip(name_, bytes)) {
        for (const auto support :
             {archive_read_support_filter_bzip2, archive_read_support_filter_xz, archive_read_support_filter_zstd,
              archive_read_support_format_tar, archive_read_support_format_zip, archive_read_support_format_empty,
              archive_read_support_format_raw}) {
            support(archive_.get());
        }
        check(archive_read_open(archive_.get(), this, nullptr, supply, nullptr));
    }

    /// For a 7z archive on disk.
    explicit Unpacker(const std::string& path) : name_(path), bytes_([] { return std::string_view(); }) {
        constexpr std::size_t block_bytes = 65536;
        archive_read_support_format_7zip(archive_.get());
        check(archive_read_open_filename(archive_.get(), path.c_str(), block_bytes));
    }

    /// Moves to the next file and gives its path in the archive; null at the end.
    const char* next_file() {
        archive_entry* entry = nullptr;
        while (check(archive_read_next_header(archive_.get(), &entry)) != ARCHIVE_EOF) {
            const char* path = archive_entry_pathname(entry);
            is_encrypted_ = archive_entry_is_encrypted(entry) != 0;
            if (archive_entry_filetype(entry) == AE_IFREG) return path == nullptr ? "?" : path;
        }
        return nullptr;
    }

    [[nodiscard]] bool is_archive() const {
        const int format = archive_format(archive_.get());
        return format != ARCHIVE_FORMAT_RAW && format != ARCHIVE_FORMAT_EMPTY;
    }

    /// Whether nothing more can be read, not even the next file.
    [[nodiscard]] bool is_stuck() const { return is_stuck_; }

    /// libarchive stops at the end of a tar, before the checksum of the gzip around it. Gives what it skipped.
    std::string_view read_padding() { return bytes_(); }

    std::string_view read() {
        if (is_encrypted_) throw Error(Fault::bad_input, name_ + ": it needs a password; unpack it first");
        const void* block = nullptr;
        std::size_t size = 0;
        la_int64_t offset = 0;
        while (size == 0) {
            // A wrong checksum is only a warning to libarchive.
            if (check(archive_read_data_block(archive_.get(), &block, &size, &offset), ARCHIVE_OK) == ARCHIVE_EOF)
                return {};
        }
        return {static_cast<const char*>(block), size};
    }

private:
    static la_ssize_t supply(archive* /*unused*/, void* context, const void** buffer) {
        auto& self = *static_cast<Unpacker*>(context);
        try {
            const auto chunk = self.bytes_();
            *buffer = chunk.data();
            return static_cast<la_ssize_t>(chunk.size());
        } catch (...) {
            self.failure_ = std::current_exception();  // It must not unwind through C.
            return ARCHIVE_FATAL;
        }
    }

    int check(int status, int worst_allowed = ARCHIVE_WARN) {
        is_stuck_ = failure_ || status == ARCHIVE_FATAL;
        if (failure_) std::rethrow_exception(failure_);
        if (status >= worst_allowed) return status;
        const char* reason = archive_error_string(archive_.get());
        throw_cannot_unpack(name_, reason == nullptr ? "it ends too soon" : trim(reason));
    }

    std::string name_;
    ByteSource bytes_;
    std::exception_ptr failure_;
    bool is_encrypted_ = false;
    bool is_stuck_ = false;
    std::unique_ptr<archive, decltype(&archive_read_free)> archive_{archive_read_new(), archive_read_free};
};

struct Expansion {
    std::uint64_t packed = 0;
    std::uint64_t unpacked = 0;

    [[nodiscard]] bool is_too_large() const {
        return unpacked > limits::free_expansion_bytes + packed * limits::expansion_ratio;
    }
    /// Counts an unpacked chunk, and gives it back. Throws Error past the limit.
    std::string_view count(std::string_view chunk, const std::string& name) {
        unpacked += chunk.size();
        if (!is_too_large()) return chunk;
        throw Error(Fault::bad_input, name + ": it expands to more than the limit of " +
                                          std::to_string(limits::expansion_ratio) +
                                          " times its size; if it is forum data, unpack it first");
    }
    [[nodiscard]] ByteSource counting_packed(const ByteSource& bytes) {
        return [this, &bytes] {
            const auto chunk = bytes();
            packed += chunk.size();
            return chunk;
        };
    }
};

// NOLINTNEXTLINE(misc-no-recursion): bounded by limits::archive_depth.
void unpack_layer(const std::string& name, Unpacker&& unpacker, std::size_t depth, bool in_archive,
                  Expansion& expansion, const MemberVisitor& visit) {
    const ByteSource content = [&] { return expansion.count(unpacker.read(), name); };
    bool is_empty = true;
    while (const char* path = unpacker.next_file()) {
        is_empty = false;
        auto first_chunk = unpacker.is_archive() ? std::string_view() : content();
        const ByteSource whole = [&] { return first_chunk.empty() ? content() : std::exchange(first_chunk, {}); };
        if (starts_like_7z(first_chunk))
            throw Error(Fault::bad_input,
                        name + ": a 7z archive cannot be read from a pipe or another archive; give it as a file");
        if (!unpacker.is_archive() && !starts_like_gzip(first_chunk)) {
            visit.read(name, in_archive, whole);
        } else if (!unpacker.is_archive() && depth < limits::archive_depth) {
            unpack_layer(name, Unpacker(name, whole), depth + 1, in_archive, expansion,
                         visit);  // It was compressed twice.
        } else if (depth < limits::archive_depth) {
            const auto member = name + '/' + path;
            try {
                unpack_layer(member, Unpacker(member, content), depth + 1, true, expansion, visit);
            } catch (const Error& error) {
                if (error.fault() != Fault::bad_input || unpacker.is_stuck() || expansion.is_too_large()) throw;
                const std::string message = error.what();
                visit.fail(member, message.starts_with(member) ? message : member + message.substr(name.size()),
                           dynamic_cast<const DamagedData*>(&error) != nullptr);
            }
        } else {
            throw Error(Fault::bad_input, name + ": archives are nested deeper than the limit of " +
                                              std::to_string(limits::archive_depth) + "; unpack the outer ones first");
        }
    }
    if (unpacker.is_archive()) {
        while (!expansion.count(unpacker.read_padding(), name).empty()) {
        }
    }
    if (is_empty) visit.read(name, in_archive, [] { return std::string_view(); });
}

/// libarchive gives a member's name in the locale's encoding, and none if that cannot hold it.
void read_names_as_utf8() {
    static auto* const utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    uselocale(utf8);
}

}  // namespace

void throw_cannot_unpack(const std::string& name, std::string_view reason) {
    const auto problem = name + ": cannot unpack it (" + std::string(reason) + "); it is ";
    // The last two are liblzma's words for a cut, and zstd's for stray bytes after its last frame.
    if (contains_any(lowered(reason), {"truncated", "ends too soon", "premature", "no progress is possible",
                                       "unknown frame descriptor"}))
        throw Error(Fault::bad_input, problem + "cut short, so copy it again");
    throw DamagedData(problem + "damaged, so none of it was indexed; copy it again");
}

bool starts_like_packed(std::string_view bytes) {
    constexpr std::size_t tar_magic_at = 257;
    // A zstd file may start with a frame that is to be skipped.
    return starts_like_gzip(bytes) || starts_like_7z(bytes) ||
           starts_with_any(bytes, {"BZh",
                                   "\xFD"
                                   "7zXZ",
                                   "\x28\xB5\x2F\xFD", "PK"}) ||
           (!bytes.empty() && bytes.substr(1).starts_with("\x2A\x4D\x18")) ||
           (bytes.size() > tar_magic_at && bytes.substr(tar_magic_at).starts_with("ustar"));
}

void for_each_member(const std::string& name, const ByteSource& bytes, const MemberVisitor& visit) {
    read_names_as_utf8();
    Expansion expansion;
    const auto packed = expansion.counting_packed(bytes);
    unpack_layer(name, Unpacker(name, packed), 0, false, expansion, visit);
}

bool starts_like_7z(std::string_view bytes) {
    return bytes.starts_with("7z\xBC\xAF\x27\x1C");
}

void for_each_7z_member(const std::string& path, std::uint64_t size, const MemberVisitor& visit) {
    read_names_as_utf8();
    Expansion expansion{.packed = size};
    unpack_layer(path, Unpacker(path), 0, false, expansion, visit);
}

}  // namespace priorfix
