"""Every feature, gathered. Both front ends are built from the commands' specs."""

from bot.commands.admin.feature import FEATURE as ADMIN
from bot.commands.classroom.feature import FEATURE as CLASSROOM
from bot.commands.core.feature import combined
from bot.commands.daily.feature import FEATURE as DAILY
from bot.commands.importing.feature import FEATURE as IMPORTING
from bot.commands.lessons.feature import FEATURE as LESSONS
from bot.commands.member.feature import FEATURE as MEMBER
from bot.commands.puzzles.feature import FEATURE as PUZZLES
from bot.commands.races.feature import FEATURE as RACES
from bot.commands.records.feature import FEATURE as RECORDS
from bot.commands.uno.feature import FEATURE as UNO
from bot.commands.welcome.feature import FEATURE as WELCOME

FEATURES = combined((UNO, PUZZLES, IMPORTING, RACES, CLASSROOM, DAILY, LESSONS, RECORDS, ADMIN, MEMBER, WELCOME))
GROUPS, COMMANDS = FEATURES.groups, FEATURES.commands
