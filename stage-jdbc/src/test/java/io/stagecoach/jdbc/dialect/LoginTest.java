package io.stagecoach.jdbc.dialect;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoginTest {
    @ParameterizedTest
    @CsvSource({
        "jdbc:postgresql://h:5432/db?user=u&password=MARKER, jdbc:postgresql://h:5432/db",
        "jdbc:postgresql://h/db?password=MARKER;x&ssl=true&sslpassword=MARKER, jdbc:postgresql://h/db?ssl=true",
        "jdbc:postgresql://h:5432/db?ApplicationName=a@b, jdbc:postgresql://h:5432/db?ApplicationName=a@b",
        "jdbc:mysql://u:MARKER@x@h:3306/db, jdbc:mysql://h:3306/db",
        "jdbc:sqlserver://h;password={MARKER;MARKER};databaseName=db, jdbc:sqlserver://h;databaseName=db",
        "jdbc:db2://h:50000/db:password=MARKER;, jdbc:db2://h:50000/db;",
        "jdbc:oracle:thin:u/MARKER@//h:1521/db, jdbc:oracle:thin:@//h:1521/db"
    })
    void credentialsAreTakenOutOfAUrl(String url, String shown) {
        Login login = new Login(url, Optional.empty(), Optional.empty());
        assertThat(login.publicUrl()).isEqualTo(shown);
        assertThat(login.mask("can't read " + url)).doesNotContain("MARKER");
    }

    @Test
    void optionsOverrideTheUrl() {
        Login login = new Login("jdbc:postgresql:db?user=a&password=p%26q", Optional.of("b"), Optional.empty());
        assertThat(login.credentials(true)).isEqualTo(Map.of("user", "b", "password", "p&q"));
    }
}
