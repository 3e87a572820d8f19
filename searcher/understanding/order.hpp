#pragma once

namespace priorfix::understanding {

enum class Order { relevance, latest, oldest, latest_topic, oldest_topic, likes, views };

}  // namespace priorfix::understanding
