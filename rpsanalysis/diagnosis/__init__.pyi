from .findings import SolverCheck as SolverCheck
from .from_solver import check_solver as check_solver
from .from_total import Diagnosis as Diagnosis
from .from_total import diagnose as diagnose
from .from_total import mistake_totals as mistake_totals
from .revealing import revealing_guide as revealing_guide
from .revealing import revealing_seeds as revealing_seeds
