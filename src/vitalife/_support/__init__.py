"""What every layer needs and that is not about Life. It imports without threads, mmap or any other package.

text        words for people, in English and German
errors      the one exception that bad input raises
numbers     whole numbers from users, checked
system      whether this is a browser
memory      how much there is, and the refusal of work that needs more
files       writing so that a failure loses neither the old content nor the new
file_errors why the system refused a file, in words
late_names  a package's names, each imported on first use
csv_writer  rows with commas, or with semicolons for German Excel
cached      `cached_property` without a lock that a forked process could inherit
disk_cache  results of long work in the user's cache folder; it alone needs a package, and no browser has it
job         what a piece of work may use, how it reports, and how it is stopped
steps       long work as a generator that yields between slices
"""
