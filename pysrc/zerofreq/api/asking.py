"""Questions for a trained model."""

from zerofreq.analysis import explain as explaining, generate as generating, network
from zerofreq.analysis.predict import Prediction, predict
from zerofreq.coding.training import AnyModel, fixed
from zerofreq.models.model import Context
from zerofreq.text.vocabulary import as_token
from zerofreq.work import Watcher, finish


def next_words(model: AnyModel, context: Context = (), top: int | None = None) -> Prediction:
    """The distribution of the next token, or its `top` likeliest."""
    model = fixed(model, "A next-word list")
    return predict(model, model.context(context), top)


def explain(model: AnyModel, word: str, context: Context = ()) -> explaining.Explanation:
    """How P(word | context) is worked out, order by order."""
    model = fixed(model, "An explanation")
    model.trained_on("An explanation")
    token = as_token(word, model.settings)
    return explaining.explain(model, model.context(context), model.outcome(word), token)


def generate(
    model: AnyModel,
    length: int = 100,
    *,
    seed: int | None = None,
    temperature: float = 1.0,
    context: Context = "",
    progress: Watcher | None = None,
) -> generating.Sample:
    """Draw `length` tokens to follow the context. One seed always gives one sample."""
    model = fixed(model, "Generating")
    work = generating.generate(model, length, seed, temperature, model.context(context))
    return finish(work, progress)


def softmax(
    model: AnyModel, context: Context = (), temperature: float = 1.0, top: int = 10
) -> network.Outputs:
    """The neural model's best scores, and the probabilities that they become at a temperature."""
    model = fixed(model, "A softmax")
    return network.outputs(model, model.context(context), temperature, top)


def neighbours(model: AnyModel, word: str, top: int = 5) -> list[network.Neighbour]:
    """The words whose embeddings are nearest to this one's in the neural model."""
    model = fixed(model, "An embedding")
    return network.neighbours(model, model.vocabulary.symbol(word), top)
