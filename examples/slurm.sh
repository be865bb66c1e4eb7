#!/bin/bash
# A hydration free energy on the GPUs of two nodes. Submit it until its log no longer says "Stopped":
# each job continues the one before.
#
#SBATCH --job-name=hydration
#SBATCH --nodes=2
#SBATCH --ntasks-per-node=2  # a rank for each GPU
#SBATCH --gpus-per-node=2
#SBATCH --cpus-per-task=6    # they feed the GPU, and run the gas leg
#SBATCH --time=04:00:00

# The job ends if a rank dies. --max-hours leaves time for the last save and the results.
srun --mpi=pmix --cpus-per-task="$SLURM_CPUS_PER_TASK" --kill-on-bad-exit \
  engine free-energy solvated.xyz liquid.key --gas ligand.xyz --device gpu \
  --time-step 2 --time 5000 --exchange --max-hours 3.9
