# The lab's HTML export sanitises by default, with a list of tags so short that every heading,
# paragraph and table comes out as markup. These are harmless, and scripts stay out.
import bleach

bleach.ALLOWED_TAGS = bleach.ALLOWED_TAGS | set(
    "h1 h2 h3 h4 h5 h6 p br hr small sub sup del thead tbody th".split()
)
bleach.ALLOWED_ATTRIBUTES = {**bleach.ALLOWED_ATTRIBUTES, "td": ["style"], "th": ["style"]}
