#include "indexer/input/gzip.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <memory>
#include <optional>
#include <utility>

#include "common/text/strings.hpp"

namespace priorfix {
namespace {

class GzipReader {
public:
    GzipReader(std::string name, const ByteSource& bytes) : name_(std::move(name)), bytes_(bytes) {
        constexpr int gzip_wrapper = 16;
        if (inflateInit2(&stream_, MAX_WBITS + gzip_wrapper) != Z_OK) throw std::bad_alloc();
    }
    GzipReader(const GzipReader&) = delete;
    GzipReader& operator=(const GzipReader&) = delete;
    ~GzipReader() { inflateEnd(&stream_); }

    std::string_view read() {
        if (!is_gzip_.has_value()) is_gzip_ = in_member_ = starts_member();
        if (!*is_gzip_) return unread_.empty() ? bytes_() : std::exchange(unread_, {});
        while (in_member_) {
            if (const auto inflated = inflate_some(); !inflated.empty()) return inflated;
        }
        return {};
    }

private:
    /// Joined files are one gzip member after another. Padding may follow the last.
    bool starts_member() {
        if (unread_.empty()) unread_ = bytes_();
        if (unread_.size() == 1) {
            joined_ = std::string(unread_);
            unread_ = joined_.append(bytes_());
        }
        return starts_like_gzip(unread_);
    }

    std::string_view inflate_some() {
        constexpr std::size_t output_bytes = 65'536;
        output_.resize(output_bytes);
        if (unread_.empty()) unread_ = bytes_();
        stream_.next_in = reinterpret_cast<const Bytef*>(unread_.data());
        stream_.avail_in = static_cast<uInt>(unread_.size());
        stream_.next_out = reinterpret_cast<Bytef*>(output_.data());
        stream_.avail_out = output_bytes;
        const int status = inflate(&stream_, Z_NO_FLUSH);
        unread_.remove_prefix(unread_.size() - stream_.avail_in);
        if (status == Z_STREAM_END) {
            inflateReset(&stream_);
            in_member_ = starts_member();
        } else if (status != Z_OK) {
            const std::string reason = stream_.msg == nullptr ? "it ends too soon" : stream_.msg;
            if (is_one_of(reason, {"incorrect data check", "incorrect length check"}))
                throw DamagedData(name_ + ": its gzip checksum is wrong, so none of it was indexed; copy it again");
            throw_cannot_unpack(name_, reason);
        }
        return {output_.data(), output_bytes - stream_.avail_out};
    }

    std::string name_;
    const ByteSource& bytes_;
    z_stream stream_{};
    std::optional<bool> is_gzip_;
    bool in_member_ = false;
    std::string_view unread_;
    std::string joined_;
    std::string output_;
};

}  // namespace

ByteSource without_gzip(const std::string& name, const ByteSource& bytes) {
    return [reader = std::make_shared<GzipReader>(name, bytes)] { return reader->read(); };
}

}  // namespace priorfix
