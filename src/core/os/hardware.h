// What the system tells of the machine.
#pragma once

#include <filesystem>
#include <set>
#include <string>

namespace raykiln {

// What the affinity mask and the cgroup's quota allow.
unsigned allowed_cores();

// The makers of the graphics cards, by their PCI ids, as in "0x10de".
std::set<std::string> graphics_vendors(const std::filesystem::path& pci_folder = "/sys/bus/pci/devices");

}  // namespace raykiln
