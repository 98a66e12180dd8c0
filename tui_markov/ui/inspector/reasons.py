"""The features of an answer's score, in words that a student knows. Each follows "because it"."""

import re


def _table(text: str) -> dict[str, str]:
    """Entries are `name = words`, and a bar or a new line separates them."""
    entries = (entry.partition(" = ") for entry in re.split(r"[|\n]", text.strip()))
    return {name.strip(): words.strip() for name, _, words in entries}


FEATURES = _table("""
has the keywords = uses your key words
has stand-ins for the keywords = uses words close to your key words
has words that respond to the keywords = uses words that often answer yours
touches the chief keyword = is about your main word
touches every keyword = is about all of your key words
has a noun as its topic word = names a thing to do with your topic
has an uncommon topic word = has a rare word to do with your topic
has other words that suit the topic = has other words that suit your topic
grafts the chief keyword = fits your main word into a sentence
grafts the prompt's subject = fits what you spoke of into a sentence
says what the topic is = says what your topic is
says what the topic is in general = says what such things are in general
says what the chief keyword is = says what your main word is
turns the prompt's phrases round = says your own phrases back to you
has most of the prompt turned round = says much of your message back to you
responds as the prompt calls for = is the right kind of reply
responds passably = is a kind of reply that will do
returns the courtesy = is polite in return
responds to just this situation = suits just what you told it
says no more than its response = answers and then stops
says yes and takes up the topic = says yes and then talks about your topic
was said after a line like the prompt = follows a line like yours in the text
was said after a line on the same subject = follows a line on your topic in the text
was the answer in this chat = is what someone really answered in the chat
has what people usually answer = has words that people often answer with
starts with its subject = starts with who or what it is about
has a seam that opens a clause = joins two pieces where a new thought starts
has a seam that opens a clause in both sources = joins two pieces where both start a thought
has a seam after a form of address = joins two pieces after a name such as “sir”
has a long context at its seam = joins two pieces that share several words
stray words around the topic = adds words of its own about your topic
stray words in its response = adds words of its own to its answer
stray words in other clauses = goes on to something else
an unknown he, she or they = says “he”, “she” or “they” without saying who
an unknown it, this or that = says “it”, “this” or “that” without saying what
an unknown we, here or then = says “we”, “here” or “then” without explaining
the keyword in another form = uses another form of your key word
tells of the past = tells of the past
asks a question back = asks a question back
responds late = gets to its answer late
responds to something else = answers something that you did not say
dodges and then takes up the topic = dodges and then talks about your topic
takes up the topic in old English = talks about your topic in old English
is two sentences = is two sentences
is a splice = joins two sentences of the text
is a graft = fits one of your words into a sentence
more words = is longer
more clauses = has more parts
addresses you twice = calls you by a name twice
starts in the middle of a sentence = starts in the middle of a sentence
starts with and or but = starts with “and” or “but”
starts with a dependent word = starts with a word such as “if” or “to”
stops before its sentence is complete = stops before its sentence is complete
no verb in its clause on the topic = names your topic without a verb
""")

PROMPTS = _table("""
a general question = a question | a general remark = a remark | a plea for advice = “help me”
a question about itself = a question about it | a remark about itself = a remark about it
a question about you = a question about you | a request = a request | your news = your news
about-itself = a question about it | advice = a call for advice | affection = kind words
age = “how old?” | agreement = “I agree” | apology = “sorry” | are-you = “are you…?”
are-you-there = “are you there?” | bereavement = news of a death | celebration = a happy day
choice = “this or that?” | complaint = a complaint | compliment = praise | denial = “no”
definition = “what is…?” | do-you = “do you…?” | do-you-like = “do you like…?” | doubt = doubt
farewell = “goodbye” | favourite = “your favourite?” | fear = fear | good-news = good news
good-wishes = good wishes | greeting = “hello” | have-you = “have you…?” | hunger = hunger
how-are-you = “how are you?” | how-many = “how many?” | illness = illness | insult = an insult
introduction = your name | invitation = an invitation | is-it = “is it…?” | laughter = laughter
journey = news of a trip | loneliness = loneliness | more = “tell me more” | murmur = “hmm”
open-question = a question | order = an order | own-news = your news | remark = a remark
own-taste = what you like | puzzlement = “what?” | request = a request | thanks = “thanks”
should-i = “should I…?” | tiredness = “I am tired” | when = “when?” | where = “where?”
who-are-you = “who are you?” | why = “why?” | yes-or-no = a yes-or-no question
sadness = sadness | anger = anger
""")

ANSWERS = _table("""
a command = an order | a general truth = a plain statement | a question = a question
a word about itself = talk of itself | a word about you = talk of you | being = what something is
doing = what it does | enough = “enough of that” | having = what it has | liking = what it likes
ignorance = “I don't know” | indifference = “I don't care” | curiosity = curiosity
curse = a curse | gladness = gladness | sorrow = sadness | urging = “go and do it”
saying-back = your own words | advice = advice | age = an age | agree = “I agree”
amount = a number | and-you = “and you?” | apology = “sorry” | as-you-like = “as you like”
ask-back = “why do you ask?” | blessing = good wishes | comfort = comfort | consent = “I will”
company = “I am with you” | condolence = sympathy | congratulation = “well done” | eat = “eat”
disagree = “you are wrong” | farewell = “goodbye” | flattery = “you flatter me” | no = “no”
forgive = “I forgive you” | get-well = “get well” | glad = “I am glad” | go-on = “go on”
godspeed = “safe trip” | good = “good” | greeting = “hello” | here = “I am here” | yes = “yes”
how-are-you = “how are you?” | i-am = “I am” or “not I” | i-do = “I do” or “not I”
i-have = “I have” or “not I” | insist = “it is true” | interest = “really?” | joy = joy
it-is = “it is” or “it is not” | it-is-nothing = “it is nothing” | laughter = talk of laughing
love = love | maybe = “maybe” | name = a name | never-mind = “never mind” | pity = pity
offer = “how can I help?” | place = a place | preference = what it likes | reason = a reason
reassurance = “don't worry” | refusal = “I will not” | rest = “get some rest” | time = a time
retort = “how dare you” | surely = “of course” | surely-not = “of course not” | thanks = “thanks”
unsure = “I don't know” | welcome = “you're welcome” | well = “I am well” | why-not = “why not?”
cheer = “cheer up” | calm = “calm down”
""")


def in_plain_words(reason: str) -> str:
    """A name that the tables lack is left as it is.

    >>> in_plain_words("meets definition with unsure")
    "answers “what is…?” with “I don't know”"
    """
    if not (pairing := re.fullmatch(r"(?:meets (.+)|follows up) with (.+)", reason)):
        return FEATURES.get(reason, reason)
    asked, said = pairing[1], ANSWERS.get(pairing[2], pairing[2])
    return f"answers {PROMPTS.get(asked, asked)} with {said}" if asked else f"goes on with {said}"
