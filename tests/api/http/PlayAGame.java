import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Given a URL and moves, plays seed 42 with Java's stock client, and prints the last reply. */
public class PlayAGame {
    public static void main(String[] arguments) throws Exception {
        String games = arguments[0] + "/v1/games";
        String reply = post(games, "{\"seed\": \"42\"}", null);
        String moves = games + "/" + find("\"(g_\\w+)\"", reply) + "/moves";
        String token = find("\"token\":\"([^\"]+)\"", reply);
        for (int version = 0; version + 1 < arguments.length; version++) {
            String body = "{\"moves\": [\"%s\"], \"version\": %d}";
            reply = post(moves, String.format(body, arguments[version + 1], version), token);
        }
        System.out.println(reply);
    }

    static final HttpClient CLIENT = HttpClient.newHttpClient();

    static String post(String url, String body, String token) throws Exception {
        HttpRequest.Builder request =
                HttpRequest.newBuilder(URI.create(url)).POST(HttpRequest.BodyPublishers.ofString(body));
        if (token != null) {
            request.header("Authorization", "Bearer " + token);
        }
        HttpResponse<String> reply = CLIENT.send(request.build(), HttpResponse.BodyHandlers.ofString());
        if (reply.statusCode() >= 300) {
            throw new IllegalStateException(reply.body());
        }
        return reply.body();
    }

    static String find(String pattern, String text) {
        Matcher match = Pattern.compile(pattern).matcher(text);
        if (!match.find()) {
            throw new IllegalStateException(text);
        }
        return match.group(1);
    }
}
