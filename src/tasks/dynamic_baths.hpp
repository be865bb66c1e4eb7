// The thermostat and the barostat that a key file asks for.
#pragma once

#include <optional>

#include "dynamics/scheme.hpp"
#include "model/input.hpp"

namespace polmd {

/// Whether INTEGRATOR names one of the forms of Langevin dynamics.
bool names_langevin(const Keywords& keywords);

/// Whether INTEGRATOR or BAROSTAT names a Langevin piston, for which Bussi's barostat stands in.
bool names_piston(const Keywords& keywords);

/// Both throw an `InputError` for what the engine cannot run.
Bath bath_of(const Input& input, double temperature);
/// For a scheme that has its bath and constraints.
Barostat barostat_of(const Input& input, std::optional<double> pressure, const Scheme& scheme);

}  // namespace polmd
