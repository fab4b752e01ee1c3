// Tries a few camera paths and photons, to learn where to aim photons, how many to send, and whether they pay at all.
#pragma once

#include "render/caustics/photon_store.h"

namespace raykiln {

// Returns false if the picture is better off without photons. Otherwise it has aimed the store.
bool run_pilot(Workbench& bench, PhotonStore& store);

}  // namespace raykiln
