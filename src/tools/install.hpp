#pragma once

// Getting tools from the network. Only `figrender setup` comes here.

#include "tools/tool.hpp"

namespace figrender::tools {

/// Fills the user's folder of tools. A version is put together and tried in a hidden folder, and
/// then renamed into place, so that it is either whole or absent. Everything throws SetupError.
class Installer {
public:
    /// Waits for any other `setup`. An install is given up as soon as `is_cancelled` says so.
    Installer(std::function<bool()> is_cancelled, std::function<void(std::string_view)> say);
    Installer(const Installer&) = delete;
    Installer& operator=(const Installer&) = delete;
    ~Installer();

    /// These return the installed program.
    fs::path install_java();
    fs::path install_jar(const std::string& version);
    fs::path install_graphviz(const std::string& version);

private:
    std::string download(const std::vector<std::string>& command, const std::string& what) const;
    void from_conda_forge(const std::vector<std::string>& packages, const std::string& what) const;
    fs::path put_in_place(const std::string& name, const std::string& version) const;
    fs::path check_and_put_in_place(const Tool& tool, const std::string& version) const;

    std::function<bool()> is_cancelled_;
    std::function<void(std::string_view)> say_;
    fs::path folder_;
    fs::path staging_;
    FolderLock lock_;
};

/// Whether `program` belongs to something that `setup` installed.
bool was_set_up(const fs::path& program);

/// Whether it does, and a file of that has been changed or lost since.
bool has_changed_since_setup(const fs::path& program);

} // namespace figrender::tools
