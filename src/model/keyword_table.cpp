#include "model/keyword_table.hpp"

#include <array>

namespace polmd {
namespace {

using enum Value;
using enum Support;

// A row holds: names, value, fallback, help, use, support, choices. Help ends with the unit.
// clang-format off

constexpr auto files = std::to_array<Keyword>({
  {"parameters=parameter", text, "", "a parameter file; lines add up, and `none` drops all files"},
  {"digits", nonnegative_integer, "4", "decimals in results: 4, 6 or 8"},
  {"noversion", none, "", "overwrite `x.xyz` instead of writing `x.xyz_2`"},
  {"openmp-threads", positive_integer, "", "number of CPU threads"},
  {"cuda-device", nonnegative_integer, "", "number of the GPU, from 0"},
  {"printout", nonnegative_integer, "", "steps or iterations between reports", Use::motion},
  {"exc-moment", whole_numbers, "", "atoms that `analyze M` leaves out of the electric moments; lines add up", Use::moments},
});

constexpr auto cell = std::to_array<Keyword>({
  {"a-axis=x-axis b-axis=y-axis c-axis=z-axis", positive_real, "", "edges of the cell; a missing one equals the longest given, Å"},
  {"alpha beta gamma", positive_real, "90", "angles of the cell, degrees"},
  {"octahedron", none, "", "the cell is the truncated octahedron within the cube of edge a"},
  {"dodecahedron", none, "", "the cell is the rhombic dodecahedron with images a apart"},
  {"polymer-cutoff", text, "", "a distance rule for scaled pairs", Use::energy, refused},
});

constexpr auto cutoffs = std::to_array<Keyword>({
  {"cutoff", positive_real, "", "all cutoffs at once; of this and a specific one, the later line holds, Å"},
  {"vdw-cutoff", positive_real, "", "van der Waals cutoff; by default 9 in a cell and none without, Å"},
  {"charge-cutoff=chg-cutoff disp-cutoff", positive_real, "", "cutoff of partial charges and of dispersion without Ewald; by default 9 in a cell and none without, Å"},
  {"vdw-taper charge-taper disp-taper", nonnegative_real, "0.9 0.65 0.9", "where a term starts to fade: below 1 a fraction of its cutoff, else Å"},
  {"taper", nonnegative_real, "", "all tapers at once; of this and a specific one, the later line holds"},
  {"truncate", none, "", "cut all terms off without a taper"},
  {"mpole-cutoff", positive_real, "", "cutoff of multipoles and polarization without Ewald; by default 9 in a cell and none without, Å"},
  {"ewald", none, "", "particle mesh Ewald for partial charges, multipoles and polarization"},
  {"ewald-cutoff", positive_real, "7", "cutoff of the real-space sum, Å"},
  {"ewald-alpha pewald-alpha", positive_real, "", "Ewald coefficient β of charges or multipoles, and of polarization; by default erfc(βr)/r is 1e-8 at the cutoff, 1/Å"},
  {"pme-grid", whole_numbers, "", "least grid counts along a, b and c, up to 864; by default 1.2 per Å"},
  {"pme-order ppme-order", positive_integer, "5", "B-spline order of charges or multipoles, and of polarization, 3 to 12"},
  {"ewald-boundary", text, "", "surrounds the Ewald sum with vacuum instead of a conductor, whatever value follows", Use::ewald},
  {"external-field", numbers, "", "the three components of an applied electric field, MV/cm", Use::electrostatics},
  {"exfld-freq", nonnegative_real, "0", "in dynamics that field is multiplied by sin 2πνt; this is ν, or 0 for a steady field, GHz", Use::electrostatics},
  {"reactionfield", text, "", "reaction-field electrostatics", Use::energy, refused},
  {"solvate", text, "", "implicit solvent", Use::energy, refused},
});

constexpr auto minimization = std::to_array<Keyword>({
  {"maxiter", nonnegative_integer, "1000000", "most iterations of the minimizer", Use::minimization},
  {"writeout=iwrite", nonnegative_integer, "0", "iterations between saves of the structure; 0 saves only the last", Use::minimization},
  {"overwrite", none, "", "each of those saves replaces the one before, which is the default", Use::minimization},
  {"wrap-coords", none, "", "move the molecules of the minimized structure into the cell", Use::minimization},
});

constexpr auto dynamics = std::to_array<Keyword>({
  {"steps", positive_integer, "1000", "number of time steps", Use::dynamics},
  {"time-step", positive_real, "1", "length of a step, fs", Use::dynamics},
  {"save-interval", positive_real, "0.1", "time between saved frames, ps", Use::dynamics},
  {"ensemble", choice, "", "by default `npt` if a pressure or barostat is named, else `nvt` if a temperature or thermostat is", Use::dynamics, built, "nve nvt nph npt"},
  {"temperature", positive_real, "298", "temperature of the thermostat and the first velocities, K", Use::dynamics},
  {"verbose", none, "", "report every step", Use::dynamics},
  {"integrator", choice, "beeman", "integration scheme", Use::dynamics, built,
   "beeman verlet respa vrespa brespa baoab obabo bbk stochastic srespa baoabrespa respa1 baoabrespa1 lpiston nose-hoover | rigidbody ghmc"},
  {"beeman-mixing", positive_integer, "8", "Beeman's velocities give the previous acceleration 1 part in this many", Use::dynamics},
  {"respa-inner", positive_real, "", "RESPA's inner steps: a whole number counts them, and one with a point is their length in fs", Use::dynamics},
  {"dshort", positive_real, "", "RESPA's longest inner step, ps", Use::dynamics},
  {"dinter", positive_real, "0.002", "the longest middle step of three-level RESPA, ps", Use::dynamics},
  {"vdwshort-cutoff", positive_real, "7", "range of van der Waals at the middle level, Å", Use::dynamics},
  {"ewaldshort-cutoff", positive_real, "5", "range at RESPA1's middle level of electrostatics with Ewald, Å", Use::dynamics},
  {"mpoleshort-cutoff chgshort-cutoff", positive_real, "5", "range at RESPA1's middle level of multipoles and of partial charges without Ewald, Å", Use::dynamics},
  {"dispshort-cutoff", positive_real, "", "range at RESPA1's middle level of dispersion; by default 7, or 5 with `dewald`, Å", Use::dynamics},
  {"repulsshort-cutoff chgtrnshort-cutoff", positive_real, "4", "range at RESPA1's middle level of repulsion and of charge transfer, Å", Use::dynamics},
  {"short-heal", positive_real, "0.5", "width over which the middle level fades out, Å", Use::dynamics},
  {"thermostat", choice, "bussi", "temperature control", Use::thermostat, built, "bussi berendsen andersen nose-hoover"},
  {"tau-temperature", positive_real, "", "time constant of the thermostat; by default 1 for Nosé-Hoover and 0.2 for the others, ps", Use::thermostat},
  {"friction", positive_real, "0.5", "friction of Langevin dynamics, 1/ps", Use::thermostat},
  {"collision", positive_real, "0.1", "each of N atoms has this many of Andersen's collisions, over N^(2/3), per fs", Use::thermostat},
  {"final-temperature", positive_real, "", "where a linear ramp of the temperature ends, K", Use::thermostat},
  {"ramp-start", nonnegative_real, "0", "the total time, over this run and those it continues, at which the ramp begins, ps", Use::thermostat},
  {"ramp-time", positive_real, "", "how long the ramp takes, ps", Use::thermostat},
  {"barostat", choice, "bussi", "pressure control", Use::barostat, built, "bussi berendsen montecarlo langevin nose-hoover"},
  {"target-pressure", real, "1", "pressure of the barostat, atm", Use::barostat},
  {"pressure", choice, "iso", "whether the cell has one scale, one for x and y and one for z, or any shape; `dynamic` refuses a number, which belongs to `target-pressure`", Use::barostat, built,
   "iso semi aniso isotropic semiiso anisotropic"},
  {"semiiso-pressure aniso-pressure", none, "", "older spellings of `pressure semi` and `pressure aniso`", Use::barostat},
  {"tau-pressure", positive_real, "", "time constant of all barostats but Monte Carlo; by default 2, or 10 if anisotropic or Nosé-Hoover, ps", Use::barostat},
  {"compress", positive_real, "0.000046", "the compressibility that Bussi's and Berendsen's assume, 1/atm", Use::barostat},
  {"volume-trial", positive_integer, "25", "steps between Monte Carlo trials", Use::barostat},
  {"volume-move", positive_real, "100", "largest change of volume in a trial, Å³", Use::barostat},
  {"volume-scale", choice, "molecular", "what a trial moves rigidly", Use::barostat, built, "molecular atomic"},
  {"isoratio", nonnegative_real, "0.5", "share of the trials that keep the cell's shape", Use::barostat},
  {"freeze=rattle", choice, "", "which bonds and molecules are rigid; lines add up", Use::dynamics, built,
   "hydrogen? water bonds diatomic triatomic angles"},
  {"freeze-distance=rattle-distance", numbers, "", "two atoms and their fixed distance; by default the ideal bond length, or else that of the coordinates, Å", Use::dynamics},
  {"freeze-eps=rattle-eps", positive_real, "0.000001", "relative tolerance of the fixed distances", Use::dynamics},
  {"heavy-hydrogen", numbers, "", "moves mass to the hydrogens, up to the number given or else 4, g/mol", Use::dynamics},
  {"randomseed", integer, "", "seed of the random numbers", Use::dynamics},
  {"remove-inertia", nonnegative_integer, "100", "steps between removals of overall motion; 0 for never", Use::dynamics},
  {"degrees-freedom", positive_integer, "", "replaces the count of degrees of freedom", Use::dynamics},
  {"polar-predict", choice, "", "extrapolates the solver's first guess from earlier steps, by ASPC if not given", Use::motion, built, "aspc? gear none | lsqr iel"},
  {"unwrap-coords=pbcunwrap", none, "", "leave the molecules of saved frames outside the cell", Use::dynamics},
  {"nocoord", none, "", "write no trajectory", Use::dynamics},
  {"nodyn", none, "", "write the restart file only at the end", Use::dynamics},
  {"freeze-line=rattle-line freeze-origin=rattle-origin freeze-plane=rattle-plane", text, "", "constraints on centres of mass", Use::dynamics, refused},
  {"archive noarchive", none, "", "write trajectories as text, the default; cancels an earlier `dcd-archive`", Use::dynamics},
  {"dcd-archive=dcdio", none, "", "write trajectories as DCD", Use::dynamics},
  {"save-velocity", none, "", "save the velocities with each frame, Å/ps", Use::dynamics},
  {"save-force", none, "", "save the forces with each frame, kcal/mol/Å", Use::dynamics},
  {"save-uinduce=save-induced", none, "", "save the induced dipoles with each frame, debye", Use::dynamics},
  {"save-udirect", none, "", "with each frame, save the dipoles that the permanent field alone induces, debye", Use::dynamics},
  {"save-ustatic save-ucharge", none, "", "with each frame, save the permanent dipoles, and those of the charges about the centre of mass, debye", Use::dynamics},
  {"save-defield save-tefield", none, "", "with each frame, save the permanent and the total electric field at each atom, MV/cm", Use::dynamics},
  {"save-usystem save-vsystem", none, "", "with each frame, print the sums of the dipoles and of the velocities by atom type", Use::dynamics},
  {"save-only", whole_numbers, "", "the atoms that saved frames hold; lines add up", Use::dynamics},
  {"save-cycle", none, "", "write each frame to a numbered file of its own", Use::dynamics},
  {"iel-scf", text, "", "dipoles as extended variables", Use::dynamics, refused},
  {"friction-scaling", text, "", "friction by exposed area", Use::dynamics, refused},
  {"nbeads nbeads-ctr add-buffer-pi cay-corr centroid-longrange lambda-trpmd pitimer pi-comm-report pi-start-isobaric "
   "polar-centroid save-beads mass-nose-lgv", text, "", "path integrals", Use::dynamics, refused},
  {"adqtb-avg-adapt adqtb-bias-corr adqtb-modifier adqtb-optimizer adqtb-smooth adqtb-start-cl adqtb-tau-adapt adqtb-tau-avg "
   "adqtb-win-corr a-gamma corr-fact-no-pot corr-fact-qtb gamma-history noqtb no-corr-pot omegacut piqtb-brieuc "
   "piqtb-cl-centroid qtb-batch-size qtb-verbose register-spectra skipseg tseg", text, "", "the quantum thermal bath", Use::dynamics, refused},
  {"ir-spectra ir-deconvolution ir-linear-dipole niter-deconv startsavespec", text, "", "infrared spectra", Use::dynamics, refused},
  {"amddihalpha amddihe amddihedral amddt amddual amdenergy amdepalpha amdepe amdoutputfreq amdwatatoms amdwater1 amdwattypes "
   "gamd gamd-cmdprepsteps gamd-cmdsteps gamd-eqprepsteps gamd-eqsteps gamd-restart gamd-restartfile gamd-sigma0d gamd-sigma0p "
   "gamd-sigma0w1 gamdie", text, "", "accelerated dynamics", Use::dynamics, refused},
  {"cfsmd cvsmd dint manualcom restart-smd smdatoms smddir smddt smdfol smdfor smdk smdk2 smdoutputfreq smdvel u-sampling plumed "
   "replicas", text, "", "steered, biased and coupled dynamics", Use::dynamics, refused},
  {"lambdadyn lambdastart bound-ele-lambda bound-pol-lambda bound-vdw-lambda osrw osrw-ele osrw-lambda osrw-tors osrw-vdw",
   text, "", "lambda as a dynamic variable", Use::dynamics, refused},
});

constexpr auto alchemy = std::to_array<Keyword>({
  {"ligand", whole_numbers, "", "the atoms that the lambdas act on, with `-5 9` for 5 to 9; lines add up"},
  {"mutate", numbers, "", "an atom that joins the ligand, and its type twice; two different types are refused"},
  {"ele-lambda", nonnegative_real, "1", "factor from 0 to 1 on the ligand's charges, multipoles and polarizabilities"},
  {"vdw-lambda", nonnegative_real, "1", "soft-core coupling, from 0 to 1, of the van der Waals energy between the ligand and the rest"},
  {"vdw-annihilate", none, "", "`vdw-lambda` also acts on pairs within the ligand"},
  {"tors-lambda", nonnegative_real, "1", "factor from 0 to 1 on the ligand's torsions about rotatable bonds"},
  {"rotatable-bond", whole_numbers, "", "pairs of bonded atoms whose torsions `tors-lambda` scales; lines add up"},
  {"lambda", real, "1", "hybrids of two atom types", Use::energy, refused},
  {"vdw-sc-alpha vdw-sc-exp vdw-sc-k vdw-sc-s vdw-sc-t", text, "", "other soft cores", Use::energy, refused},
});

constexpr auto restraints = std::to_array<Keyword>({
  {"restrain-position", numbers, "", "an atom and x, y, z, or `-i j` for atoms i to j where they are; then k (100) and a flat radius (0)", Use::restraints},
  {"restrain-plane", numbers, "", "X, Y or Z, an atom and its coordinate; then k (100) and a flat half-width (0)", Use::restraints},
  {"restrain-distance", numbers, "", "two atoms, k (100), lower and upper bound, Å", Use::restraints},
  {"restrain-angle", numbers, "", "three atoms, k per rad² (10), lower and upper bound, degrees", Use::restraints},
  {"restrain-torsion", numbers, "", "four atoms, k per rad² (1), lower and upper bound, degrees", Use::restraints},
  {"restrain-groups", numbers, "", "two groups, k (100), lower and upper bound between their centres of mass, Å", Use::restraints},
  {"group", whole_numbers, "", "the number of a group, and its atoms; lines add up, and an atom's last group holds", Use::restraints},
  {"group-molecule", none, "", "for `restrain-groups`, molecule n is group n; refused without that keyword"},
  {"restrain-backbone enforce-chirality basin wall", text, "", "these restraints", Use::restraints, refused},
});

constexpr auto selections = std::to_array<Keyword>({
  {"inactive", whole_numbers, "", "atoms that do not move; interactions among them alone are left out; lines add up"},
  {"active-sphere=sphere", numbers, "", "x, y, z and a radius, or an atom and a radius: atoms outside all such spheres are inactive, Å"},
  {"active", whole_numbers, "", "the only atoms that move, whatever `inactive` and `active-sphere` say; lines add up"},
  {"group-inter group-intra group-select no-group-mpole no-group-polar", text, "", "group weights", Use::energy, refused},
  {"deform smoothing", text, "", "potential smoothing", Use::energy, refused},
  {"pisystem", text, "", "pi-orbital calculations", Use::energy, refused},
  {"aev ani1ccx ani1x ani2x bond-list celu linear ml-model mlatom mlpot mlpot-cutoff nn nn-lambda nnp nnterm "
   "angangterm-embd angleterm-embd bondterm-embd impropterm-embd imptorsterm-embd opbendterm-embd opdistterm-embd "
   "pitorsterm-embd strbndterm-embd strtorterm-embd torsionterm-embd tortorterm-embd ureyterm-embd",
   text, "", "neural-network potentials", Use::energy, refused},
});

constexpr auto general = std::to_array<Keyword>({
  {"forcefield", text, "", "the name of the force field"},
  {"echo", text, "", "prints the rest of the line"},
  {"atom", labelled, "", "type, class, symbol, \"description\", atomic number, mass, valence"},
  {"bondterm angleterm strbndterm ureybradterm=ureyterm opbendterm impropterm imptorterm=imptorsterm torsionterm pitorsterm "
   "strtorterm angtorterm tortorterm vdwterm dispersionterm=dispterm chargeterm multipoleterm=mpoleterm polarizeterm repulsionterm chgtrnterm chgflxterm "
   "restrainterm valenceterm nonbondterm",
   term_switch, "", "`none` turns terms off, `only` turns all others off, and nothing turns them on; lines act in order, and restraints count as valence terms"},
  {"angangterm opdistterm extraterm metalterm chgdplterm dipoleterm "
   "rxnfieldterm solvateterm", term_switch, "", "switches for terms that the engine lacks"},
});

constexpr auto valence = std::to_array<Keyword>({
  {"bond bond3 bond4 bond5", numbers, "", "two classes, force constant, length; a digit limits it to rings of that size"},
  {"angle angle3 angle4 angle5", numbers, "", "three classes, force constant, angles for 0, 1 and 2 further hydrogens"},
  {"anglep", numbers, "", "as `angle`, for the in-plane angle at an atom with three bonds"},
  {"anglef", numbers, "", "three classes, force constant, phase, periodicity"},
  {"strbnd", numbers, "", "three classes, stretch-bend constants of both bonds"},
  {"ureybrad", numbers, "", "three classes, force constant, distance between the ends"},
  {"opbend", numbers, "", "classes of the bending atom, the centre and the other two, force constant"},
  {"improper", numbers, "", "four classes with the centre first, force constant, angle"},
  {"imptors", numbers, "", "four classes with the centre third, triples of amplitude, phase and periodicity"},
  {"torsion torsion4 torsion5", numbers, "", "four classes, triples of amplitude, phase and periodicity"},
  {"pitors", numbers, "", "two classes, amplitude"},
  {"strtors angtors", numbers, "", "four classes, three constants for each of the torsion's bonds or angles"},
  {"tortors", labelled, "", "five classes, two grid sizes, optional residue; then lines of φ₁, φ₂, energy"},
  {"bondtype", choice, "harmonic", "form of the bond energy", Use::energy, built, "harmonic morse"},
  {"opbendtype", choice, "w-d-c", "definition of the out-of-plane angle", Use::energy, built, "w-d-c allinger"},
  {"bond-cubic bond-quartic urey-cubic urey-quartic", real, "0", "anharmonic coefficients, in powers of 1/Å"},
  {"angle-cubic angle-quartic angle-pentic angle-sextic opbend-cubic opbend-quartic opbend-pentic opbend-sextic", real, "0",
   "anharmonic coefficients, in powers of 1/degree"},
  {"bondunit ureyunit torsionunit imptorunit pitorsunit strtorunit tortorunit", real, "1", "factor on the term's energy"},
  {"strbndunit angtorunit", real, "0.017453292519943295", "factor on the term's energy, usually π/180"},
  {"angleunit opbendunit impropunit", real, "0.00030461741978670857", "factor on the term's energy, usually (π/180)²"},
  {"angang opdist electneg metal dipole dipole3 dipole4 dipole5", numbers, "", "the terms of MM2 and MM3", Use::energy, refused_if_used},
  {"mmff-pibond mmffangle mmffarom mmffbci mmffbond mmffbonder mmffcovrad mmffdefstbn mmffequiv mmffopbend mmffpbci mmffprop "
   "mmffstrbnd mmfftorsion mmffvdw", numbers, "", "the MMFF force field", Use::energy, refused},
  {"angleps angrep morse morse4 ureyquartic sibfacp emtp", numbers, "", "the spectroscopic and SIBFA models", Use::energy, refused},
});

constexpr auto van_der_waals = std::to_array<Keyword>({
  {"vdw", numbers, "", "class, size, well depth, optional reduction factor"},
  {"vdwpair=vdwpr", numbers, "", "two classes, distance of the minimum, well depth; replaces the combining rules"},
  {"vdwtype", choice, "lennard-jones", "form of the pair energy", Use::van_der_waals, built,
   "lennard-jones buffered-14-7 | buckingham mm3-hbond gaussian"},
  {"vdwindex", choice, "class", "what the records are indexed by", Use::van_der_waals, built, "class type"},
  {"radiustype", choice, "r-min", "whether a size gives the minimum or the zero of the energy", Use::van_der_waals, built, "r-min sigma"},
  {"radiussize", choice, "radius", "what the size of a `vdw` record is", Use::van_der_waals, built, "radius diameter"},
  {"radiusrule", choice, "arithmetic", "how sizes combine", Use::van_der_waals, built, "arithmetic geometric cubic-mean | mmff94"},
  {"epsilonrule", choice, "geometric", "how well depths combine", Use::van_der_waals, built, "arithmetic geometric harmonic hhg w-h | mmff94"},
  {"delta-halgren gamma-halgren", nonnegative_real, "0.07 0.12", "the buffers δ and γ", Use::van_der_waals},
  {"vdw-12-scale vdw-13-scale vdw-14-scale vdw-15-scale", nonnegative_real, "0 0 1 1",
   "scale for atoms 1 to 4 bonds apart; any scale above 1 means its reciprocal", Use::van_der_waals},
  {"vdw-correction", none, "", "adds the energy and virial that the taper and cutoff remove", Use::van_der_waals},
  {"vdw14", numbers, "", "class, size and well depth for atoms three bonds apart; 0 keeps the value of `vdw`"},
});

constexpr auto dispersion = std::to_array<Keyword>({
  {"dispersion", numbers, "", "class, or minus an atom's number; coefficient C; exponent of the damping in 1/Å"},
  {"disp-12-scale disp-13-scale disp-14-scale disp-15-scale", nonnegative_real, "0 0 1 1", "scale for atoms 1 to 4 bonds apart", Use::dispersion},
  {"disp-correction", none, "", "adds the energy and virial that the taper and cutoff remove; `dewald` has no need of it", Use::dispersion},
  {"dewald", none, "", "particle mesh Ewald for dispersion", Use::dispersion},
  {"dewald-cutoff", positive_real, "7", "cutoff of the real-space sum of dispersion, Å", Use::dispersion},
  {"dewald-alpha", positive_real, "", "Ewald coefficient β of dispersion; by default as for `ewald-alpha`, 1/Å", Use::dispersion},
  {"dpme-grid", whole_numbers, "", "least grid counts of dispersion; by default 0.8 per Å", Use::dispersion},
  {"dpme-order", positive_integer, "4", "B-spline order of dispersion, 3 to 12", Use::dispersion},
});

constexpr auto charges = std::to_array<Keyword>({
  {"charge", numbers, "", "type, or minus an atom's number; partial charge in e"},
  {"chg-12-scale chg-13-scale chg-14-scale chg-15-scale", nonnegative_real, "0 0 1 1", "scale for atoms 1 to 4 bonds apart", Use::charges},
  {"chg-buffer", real, "0", "a buffered Coulomb's law", Use::charges, refused},
  {"neighbor-groups neutral-groups", text, "", "scales and cutoffs by groups of charges", Use::charges, refused},
});

constexpr auto electrostatics = std::to_array<Keyword>({
  {"multipole", numbers, "", "type, frame types, charge; then lines of 3, 1, 2 and 3 numbers: dipole and quadrupole in atomic units"},
  {"polarize", numbers, "", "type, polarizability, Thole constant, optional direct constant of AMOEBA+, bonded types in the same group"},
  {"polpair", numbers, "", "two types, their Thole constant, optional direct constant"},
  {"electric", positive_real, "332.0637133", "Coulomb's constant, kcal Å/(mol e²)", Use::electrostatics},
  {"dielectric", positive_real, "1", "divides Coulomb's constant", Use::electrostatics},
  {"mpole-12-scale mpole-13-scale mpole-14-scale mpole-15-scale", nonnegative_real, "0 0 1 1", "scale of permanent multipoles 1 to 4 bonds apart", Use::electrostatics},
  {"polarization", choice, "mutual", "whether induced dipoles polarize each other fully, not at all, or to an order of a series; `opt` is `opt4`", Use::polarization, built,
   "mutual direct opt opt1 opt2 opt3 opt4 opt5 opt6 | tcg tcg0 tcg1 tcg2 tcg3"},
  {"opt-coeff", numbers, "", "replaces the coefficients of the `opt` series, from order 0 up to 6", Use::polarization},
  {"polarizable", whole_numbers, "", "only these atoms take induced dipoles; lines add up", Use::polarization},
  {"polar-eps", positive_real, "0.000001", "RMS residual at which the dipoles have converged, debye", Use::polarization},
  {"polar-iter", positive_integer, "100", "most iterations of the dipole solver; a run that exhausts them stops, also below 100, where Tinker goes on with unconverged dipoles",
   Use::polarization},
  {"polar-12-scale polar-13-scale polar-14-scale polar-15-scale", nonnegative_real, "0 0 1 1", "scale of the polarization energy between groups", Use::polarization},
  {"polar-12-intra polar-13-intra polar-14-intra polar-15-intra", nonnegative_real, "0 0 0.5 1", "scale of the polarization energy within a group", Use::polarization},
  {"direct-11-scale direct-12-scale direct-13-scale direct-14-scale", nonnegative_real, "0 1 1 1", "scale of the inducing field between groups 0 to 3 links apart", Use::polarization},
  {"mutual-11-scale mutual-12-scale mutual-13-scale mutual-14-scale", nonnegative_real, "1", "scale of the field of induced dipoles between groups 0 to 3 links apart", Use::polarization},
  {"d-equals-p", none, "", "the inducing field takes the scales of the energy", Use::polarization},
  {"polar-alg", choice, "1", "Tinker-HP's choice of solver, which matters only if it truncates the solution", Use::polarization, built, "1 2 4 5 | 3"},
});

constexpr auto snap = std::to_array<Keyword>({
  {"snap-model", text, "", "a `.snapcoeff` and a `.snapparam` file, which turn on the SNAP potential"},
  {"zbl", numbers, "", "turns on the ZBL repulsion, which fades between this inner and outer radius, Å"},
  {"snapterm zblterm", term_switch, "", "switches, as for the other terms"},
});

constexpr auto overlap = std::to_array<Keyword>({
  {"chgpen", numbers, "", "class or minus an atom, core charge, exponent of the valence charge in 1/Å"},
  {"penetration", choice, "gordon1", "shape of the valence charge", Use::electrostatics, built, "gordon1 gordon2"},
  {"induce-12-scale induce-13-scale induce-14-scale induce-15-scale", nonnegative_real, "1", "HIPPO's scale between induced dipoles 1 to 4 bonds apart", Use::polarization},
  {"repulsion", numbers, "", "class or minus an atom, size, exponent, valence charge"},
  {"rep-12-scale rep-13-scale rep-14-scale rep-15-scale", nonnegative_real, "0 0 1 1", "scale of repulsion 1 to 4 bonds apart", Use::electrostatics},
  {"chgtrn", numbers, "", "class or minus an atom, strength of charge transfer, exponent"},
  {"chargetransfer", choice, "separate", "whether a pair has an exponential for each atom or one for both", Use::electrostatics, built, "separate combined"},
  {"repuls-cutoff chgtrn-cutoff", positive_real, "6", "cutoff of repulsion with exchange polarization, and of charge transfer; also without a cell, Å", Use::electrostatics},
  {"repuls-taper chgtrn-taper", nonnegative_real, "0.9", "where repulsion and charge transfer start to fade: below 1 a fraction of the cutoff, else Å", Use::electrostatics},
  {"exchpol", numbers, "", "class or minus an atom, spring constant, size, exponent, 1 if pairs with this atom count"},
  {"exchange-polar", choice, "s2u", "form of the overlap in exchange polarization", Use::polarization, built, "s2u s2 g"},
  {"bndcflux", numbers, "", "two classes, charge that the second gains from the first, e/Å"},
  {"angcflux", numbers, "", "three classes, charge that each end gains from the angle in e/rad, then from the other end's bond in e/Å"},
});

constexpr auto inert = std::to_array<Keyword>({
  {"neighbor-list vdw-list mpole-list charge-list disp-list usolve-list list-buffer matlist-buffer nlupdate lights "
   "no-symmetry=nosymmetry fft-package virialterm virnum kin-pres-avg", text, "", "the engine sees to lists, images and the virial itself", Use::energy, no_effect},
  {"polymer", text, "", "bonds through the cell wall are recognized without it", Use::energy, no_effect},
  {"pcg-guess pcg-noguess pcg-precond pcg-noprecond pcg-peek usolve-accel usolve-buffer usolve-cutoff usolve-diagonal block-size "
   "cluster-alg no-com-diis polar-algshort polar-ff polar-guess polar-precomp precompute", text, "", "converged dipoles do not depend on the solver", Use::energy, no_effect},
  {"angmax cappa fctmin intmax lbfgs-vectors nextiter slopemax steepest-descent stepmax stepmin",
   text, "", "settings of Tinker's minimizer", Use::energy, no_effect},
  {"dumpdyn debug exit-pause polar-print polar-prt track-mdstate verboseforcestime verbosepmetime",
   text, "", "Tinker's choices of output", Use::energy, no_effect},
  {"gpu-package gpu-gangs gpu-vector gpu-workers mod-gangs config-routine fuse-bonded host-random-platform ndir-block "
   "ndir-async-block run-mode dd-cutoff decomp1d decomp3d decompfft-grid decompfft-optim pme-procs", text, "", "how other programs use their hardware", Use::energy, no_effect},
  {"mpole-taper", text, "", "multipoles are cut off without a taper, as in Tinker", Use::energy, no_effect},
  {"masspiston frictionpiston", text, "", "another barostat, of the same ensemble, stands in for the Langevin piston", Use::energy, no_effect},
  {"aux-temp aux-tautemp tcg-guess=tcgguess tcg-noguess "
   "tcg-peek=tcgpeek tcgguessshort tcgomega tcgomegafit tcgomegafitfreq tcgomegashort tcgorder tcgordershort tcgpeekshort "
   "tcgprec tcgprecshort", text, "", "settings of integrators and solvers that are refused", Use::energy, no_effect},
  {"chg-11-scale", text, "", "it acts only under `neighbor-groups`, which is refused", Use::energy, no_effect},
  {"a-expterm b-expterm c-expterm gausstype hbond angangunit opdist-cubic opdist-quartic opdist-pentic opdist-sextic opdistunit "
   "dipole-cutoff dipole-taper piatom pibond pibond4 pibond5 diffuse-charge diffuse-torsion diffuse-vdw",
   text, "", "settings of terms that are refused", Use::energy, no_effect},
  {"solute alf-method alf-nohydro alf-sort alf-sosgmp apbs-agrid apbs-bcfl apbs-cgcent apbs-cgrid apbs-chgm apbs-dime apbs-fgcent "
   "apbs-fgrid apbs-gcent apbs-grid apbs-ion apbs-mg-auto apbs-mg-manual apbs-pdie apbs-radii apbs-sdens apbs-sdie apbs-smin "
   "apbs-srad apbs-srfm apbs-swin born-radius cavity-probe delcx-eps descreen-hydrogen descreen-offset dielectric-offset "
   "gk-radius gkc hct-element hct-scale neck-correction nodescreen onion-probe pbtype solvent-pressure surface-tension "
   "tanh-correction", text, "", "settings of implicit solvent, which is refused", Use::energy, no_effect},
  {"biotype spacegroup diverge gammamin reduce saddlepoint hessian-cutoff hguess newhess save-vects vib-roots vib-tolerance "
   "trial-distance trial-distribution fit-angle fit-bond fit-opbend fit-strbnd fit-torsion fit-urey fix-angle fix-bond "
   "fix-opbend fix-strbnd fix-torsion fix-urey fix-atom-dipole fix-chgpen fix-dipole fix-monopole fix-quadrupole "
   "potential-atoms potential-factor potential-fit potential-offset potential-shells potential-spacing resp-weight resptype "
   "target-dipole target-quadrupole", text, "", "for Tinker's other programs", Use::energy, no_effect},
});

// clang-format on

constexpr auto sections = std::to_array<KeywordSection>({
    {"Files and output", false, files},
    {"Cell", false, cell},
    {"Cutoffs and long range", false, cutoffs},
    {"Minimization", false, minimization},
    {"Dynamics", false, dynamics},
    {"Alchemy", false, alchemy},
    {"Restraints", false, restraints},
    {"Selections and other potentials", false, selections},
    {"Atoms and switches", true, general},
    {"Valence terms", true, valence},
    {"Van der Waals", true, van_der_waals},
    {"Dispersion", true, dispersion},
    {"Partial charges", true, charges},
    {"Multipoles and polarization", true, electrostatics},
    {"SNAP and ZBL", true, snap},
    {"HIPPO and AMOEBA+", true, overlap},
    {"Accepted without effect", true, inert},
});

}  // namespace

std::span<const KeywordSection> keyword_table() {
  return sections;
}

}  // namespace polmd
