#include "base/overlay.hpp"

#include <stdexcept>

namespace figrender {
namespace {

/// What is added can be read by its path, but is not listed.
class Overlay final : public FileSystem {
public:
    Overlay(const FileTree& files, const std::map<std::string, std::string>& additions)
        : below_(files.system()) {
        for (const auto& [path, bytes] : additions)
            additions_[files.root() / path] = bytes;
    }

    FileKind kind(const fs::path& path) const override {
        return additions_.contains(path) ? FileKind::file : below_->kind(path);
    }
    std::uintmax_t size(const fs::path& path) const override {
        return additions_.contains(path) ? additions_.at(path).size() : below_->size(path);
    }
    std::optional<std::string> read(const fs::path& path) const override {
        return additions_.contains(path) ? additions_.at(path) : below_->read(path);
    }
    std::optional<fs::path> link_target(const fs::path& path) const override {
        return below_->link_target(path);
    }
    std::vector<FolderEntry> entries(const fs::path& folder) const override {
        return below_->entries(folder);
    }

    void write(const fs::path& /*path*/, std::string_view /*bytes*/) override { refuse(); }
    void replace(const std::vector<FileChange>& /*changes*/) override { refuse(); }
    void replace_link(const fs::path& /*path*/, const Links& /*links*/) override { refuse(); }
    void remove(const fs::path& /*path*/) override { refuse(); }
    bool remove_if_empty(const fs::path& /*folder*/) override { refuse(); }

private:
    [[noreturn]] static void refuse() { throw std::logic_error("an overlay cannot be written"); }

    std::shared_ptr<FileSystem> below_;
    std::map<fs::path, std::string> additions_;
};

} // namespace

FileTree with_files(const FileTree& files, const std::map<std::string, std::string>& additions) {
    return FileTree(files.root(), std::make_shared<Overlay>(files, additions));
}

} // namespace figrender
