from . import diagnosis as diagnosis
from . import plots as plots
from . import sorting as sorting
from .diagnosis import check_solver as check_solver
from .diagnosis import diagnose as diagnose
from .errors import GuideError as GuideError
from .files.read import parse_guide as parse_guide
from .files.read import read_guide as read_guide
from .files.read import read_tally as read_tally
from .files.writing import write_guide as write_guide
from .rules import Points as Points
from .rules import payoff_matrix as payoff_matrix
from .rules import play as play
from .samples import SAMPLE as SAMPLE
from .samples import random_guide as random_guide
from .scoring import readings as readings
from .scoring import running_lead as running_lead
from .scoring import score_rounds as score_rounds
from .scoring import shuffled_hints as shuffled_hints
from .scoring import summarize as summarize
from .scoring import tally as tally
from .summaries import summarize_files as summarize_files

__version__: str
