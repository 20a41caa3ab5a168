import java.util.Scanner;

public class Model {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.print("Enter a radius (0 to 1000): ");
        double radius = in.nextDouble();
        System.out.printf("The area is %.2f%n", Math.PI * radius * radius);
    }
}
